# The judge on PostgreSQL. In this folder:
#
#   (umask 077; echo "POSTGRES_PASSWORD=$(openssl rand -hex 16)" > .env)
#   docker compose run --rm judge init
#   docker compose run --rm judge check
#   docker compose up -d                    # with --scale judge=3, three share the work
#   docker compose exec judge judge status

name: judge

services:
  judge:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    environment:
      JUDGE_DATABASE_URL: postgresql://judge@database/judge
      PGPASSWORD: ${POSTGRES_PASSWORD:?put it in .env}
    volumes:
      - home:/var/lib/judge # the settings and the secret key
    networks: [default, inside]
    depends_on:
      database:
        condition: service_healthy
    restart: unless-stopped
    stop_grace_period: 30s
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  database:
    image: postgres:15
    environment:
      POSTGRES_USER: judge
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    networks: [inside]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=judge]
      interval: 5s
      retries: 12
    restart: unless-stopped

networks:
  inside:
    internal: true

volumes:
  home:
  database:
