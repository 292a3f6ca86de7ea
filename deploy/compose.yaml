# In this folder:
#   (umask 077; echo "POSTGRES_PASSWORD=$(openssl rand -hex 24)" > .env)
#   docker compose up --detach
#   docker compose exec flattop cat /data/organiser-token
name: flattop

services:
  postgres:
    image: postgres:16-bookworm
    # An error's details may quote a row, and so a seed.
    command: [postgres, -c, log_error_verbosity=terse]
    environment:
      POSTGRES_USER: flattop
      POSTGRES_PASSWORD: &password ${POSTGRES_PASSWORD:?choose one, and put it in .env}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=flattop]
      interval: 2s
      start_period: 60s
    restart: unless-stopped

  flattop:
    build: {context: .., dockerfile: deploy/Dockerfile}
    command: [serve, --host, 0.0.0.0, --workers, "2", --metrics, "0.0.0.0:9100"]
    environment:
      FLATTOP_DATABASE_URL: postgresql://flattop@postgres/flattop
      PGPASSWORD: *password
    # The organiser's token and the signing key are made here on the first start.
    volumes: [secrets:/data]
    depends_on:
      postgres: {condition: service_healthy}
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped

  proxy:
    image: nginx:stable-alpine
    command:
      - sh
      - -c
      - sed s/127.0.0.1:8000/flattop:8000/ /flattop.conf > /etc/nginx/nginx.conf && exec nginx -g 'daemon off;'
    volumes: [./nginx.conf:/flattop.conf:ro]
    ports: ["${FLATTOP_PORT:-80}:80"]
    depends_on:
      flattop: {condition: service_healthy, restart: true}
    restart: unless-stopped

volumes:
  postgres:
  secrets:
