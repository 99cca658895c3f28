# From the root of the checkout:
#
#   docker build -f deploy/Dockerfile -t judge .
#   docker run --rm -it -v judge:/var/lib/judge judge init
#   docker run -d --restart unless-stopped -v judge:/var/lib/judge judge

FROM python:3.11-slim AS build
COPY . /src
RUN python3 -m venv /opt/judge && /opt/judge/bin/pip install --no-cache-dir '/src[postgres,dkim]'

FROM python:3.11-slim
COPY --from=build /opt/judge /opt/judge
RUN useradd --uid 10001 --user-group --home-dir /var/lib/judge --shell /usr/sbin/nologin judge \
    && install -d -m 700 -o judge -g judge /var/lib/judge
ENV PATH=/opt/judge/bin:$PATH JUDGE_HOME=/var/lib/judge XDG_CACHE_HOME=/tmp
USER 10001:10001
WORKDIR /var/lib/judge
VOLUME /var/lib/judge
HEALTHCHECK --interval=5m --timeout=1m --start-period=2m CMD judge status || exit 1
ENTRYPOINT ["judge"]
CMD ["run"]
