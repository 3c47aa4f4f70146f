services:
  throwdown:
    build: .
    env_file: .env
    environment:
      # Over an empty value in .env, which would put the database outside the volume.
      DATABASE_PATH: /data/throwdown.db
    volumes:
      - data:/data
    init: true
    # The entry point adds the pause that Docker's policy lacks.
    restart: unless-stopped
    # Unlike Docker's default, this driver rotates its files.
    logging:
      driver: local

volumes:
  data:
