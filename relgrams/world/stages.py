"""The stage that infers the world."""

STAGES = ()
