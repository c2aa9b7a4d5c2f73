"""Who, where and when: the one place that decides what each name, place and date stands for."""
