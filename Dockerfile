# See docs/hosting.md.
FROM python:3.13-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /source
COPY . .
ENV UV_PROJECT_ENVIRONMENT=/opt/jackrow
RUN uv sync --locked --no-dev --no-editable --extra postgres --compile-bytecode

FROM python:3.13-slim
COPY --from=build /opt/jackrow /opt/jackrow
RUN useradd --uid 1000 --home-dir /data jackrow && install -d -m 700 -o jackrow /data
USER jackrow
ENV PATH=/opt/jackrow/bin:$PATH NUMBA_CACHE_DIR=/data/compiled
ENV JACKROW_DB=sqlite:////data/games.db JACKROW_HOST=0.0.0.0 JACKROW_PORT=8765
VOLUME /data
EXPOSE 8765
ENTRYPOINT ["jackrow"]
CMD ["serve"]
