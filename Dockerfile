FROM python:3.13-slim AS build
WORKDIR /src
COPY . .
RUN python -m venv /opt/tapage && /opt/tapage/bin/pip install --no-cache-dir .

FROM python:3.13-slim
COPY --from=build /opt/tapage /opt/tapage
COPY deploy/entrypoint.sh /opt/tapage/entrypoint.sh
RUN useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin tapage
# Rooms are kept there, unless there is a Redis. A volume that is mounted there takes this owner.
RUN install -d -o 10001 -m 700 /data
USER 10001
ENV PATH=/opt/tapage/bin:$PATH PYTHONUNBUFFERED=1 TAPAGE_HOST=0.0.0.0 XDG_DATA_HOME=/data
EXPOSE 8765
ENTRYPOINT ["sh", "/opt/tapage/entrypoint.sh"]
CMD ["serve"]
