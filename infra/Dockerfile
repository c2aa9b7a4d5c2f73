# From the repository's root: docker build -f infra/Dockerfile -t relgrams .
# For another Python, add: --build-arg PYTHON=3.14
ARG PYTHON=3.11

# pycld2 has no wheel for ARM Linux or Python 3.14, so the libraries are installed where there is a compiler.
FROM python:${PYTHON}-slim-bookworm AS build
RUN apt-get update && apt-get install --yes --no-install-recommends g++
COPY . /src
RUN python -m venv /opt/relgrams \
    && /opt/relgrams/bin/pip install --no-cache-dir --constraint /src/infra/constraints.txt /src

FROM python:${PYTHON}-slim-bookworm
COPY --from=build /opt/relgrams /opt/relgrams
ENV PATH=/opt/relgrams/bin:$PATH
RUN useradd --create-home relgrams && install -d -o relgrams /data /cache

USER relgrams
WORKDIR /home/relgrams
ENV RELGRAMS_DATA=/data RELGRAMS_CACHE=/cache HF_HOME=/cache/huggingface NUMBA_CACHE_DIR=/cache/numba
VOLUME /data /cache
EXPOSE 4200 8400
ENTRYPOINT ["relgrams"]
# Listening beyond loopback needs RELGRAMS_SERVE__PASSWORD.
CMD ["serve", "--host", "0.0.0.0"]
