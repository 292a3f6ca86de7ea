# From the top of a clone: docker build -f deploy/Dockerfile -t flattop .
FROM python:3.11-slim-bookworm AS build
RUN pip install --no-cache-dir uv==0.13.15
ENV UV_PROJECT_ENVIRONMENT=/opt/flattop UV_COMPILE_BYTECODE=1 UV_PYTHON_DOWNLOADS=never
WORKDIR /source
COPY pyproject.toml uv.lock README.md ./
RUN uv sync --locked --no-dev --no-install-project
COPY domain domain
COPY migrations migrations
COPY server server
RUN uv sync --locked --no-dev --no-editable

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --user-group --no-create-home flattop \
    && install -d -m 700 -o flattop -g flattop /data
COPY --from=build /opt/flattop /opt/flattop
ENV PATH=/opt/flattop/bin:$PATH FLATTOP_DATA=/data
USER 10001:10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --start-period=60s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/health')"]
ENTRYPOINT ["flattop"]
CMD ["serve", "--host", "0.0.0.0"]
