# relgrams, with Prefect on PostgreSQL. Set RELGRAMS_PASSWORD, POSTGRES_PASSWORD (letters and digits) and
# ARTICLES (a folder), then: docker compose -f infra/compose.yaml up
name: relgrams

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: prefect
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set a password for the database}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --username, prefect]
      interval: 5s
      retries: 20

  relgrams:
    build:
      context: ..
      dockerfile: infra/Dockerfile
    init: true
    restart: unless-stopped
    stop_grace_period: 1m
    depends_on:
      postgres:
        condition: service_healthy
    environment:
      PREFECT_SERVER_DATABASE_CONNECTION_URL: postgresql+asyncpg://prefect:${POSTGRES_PASSWORD}@postgres/prefect
      RELGRAMS_SERVE__PASSWORD: ${RELGRAMS_PASSWORD:?set a password of 8 characters or more}
      RELGRAMS_CONFIG: /etc/relgrams.toml
    ports:
      - 127.0.0.1:4200:4200
      - 127.0.0.1:8400:8400
    volumes:
      - ./relgrams.example.toml:/etc/relgrams.toml:ro
      - ${ARTICLES:?name the folder of articles}:/srv/articles:ro
      - data:/data
      - cache:/cache

volumes:
  postgres:
  data:
  cache:
