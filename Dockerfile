# The full image has the compiler that better-sqlite3 needs where it has no prebuilt binary.
FROM node:22-bookworm AS build
WORKDIR /app
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:22-bookworm-slim
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY --from=build /app/locales locales
COPY deploy/entrypoint.sh ./
RUN install -d -o node -g node -m 700 /data
USER node
ENV NODE_ENV=production DATABASE_PATH=/data/throwdown.db
VOLUME /data
ENTRYPOINT ["sh", "/app/entrypoint.sh"]
