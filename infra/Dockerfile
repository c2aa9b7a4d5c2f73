# From the repository's root: docker build -f infra/Dockerfile -t relgrams .
FROM python:3.11-slim-bookworm

COPY . /src
RUN pip install --no-cache-dir --constraint /src/infra/constraints.txt /src \
    && rm -rf /src \
    && useradd --create-home relgrams \
    && install -d -o relgrams /data /cache

USER relgrams
WORKDIR /home/relgrams
ENV RELGRAMS_DATA=/data RELGRAMS_CACHE=/cache HF_HOME=/cache/huggingface NUMBA_CACHE_DIR=/cache/numba
VOLUME /data /cache
EXPOSE 4200 8400
ENTRYPOINT ["relgrams"]
# Listening beyond loopback needs RELGRAMS_SERVE__PASSWORD.
CMD ["serve", "--host", "0.0.0.0"]
