# Run ./configure first. It writes the .env file that these variables come from.
name: bookend

x-service: &service
  image: ${BOOKEND_IMAGE:?run ./configure}
  restart: unless-stopped
  # The kubeconfig is readable only by its owner.
  user: ${BOOKEND_USER:?run ./configure}
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  depends_on: [nats]

x-environment: &environment
  KUBECONFIG: /kubeconfig
  BOOKEND_NATS_URL: nats://nats:4222
  BOOKEND_STATUS_ADDRESS: ":8080"
  OTEL_EXPORTER_OTLP_ENDPOINT: ${OTEL_EXPORTER_OTLP_ENDPOINT:-}

services:
  nats:
    image: ${NATS_IMAGE:-nats:2.15.3}
    restart: unless-stopped
    command: [--config, /nats.conf]
    environment:
      PASSWORD_WATCHER: ${PASSWORD_WATCHER:?run ./configure}
      PASSWORD_RUNNER_DEFAULT: ${PASSWORD_RUNNER_DEFAULT:?run ./configure}
      PASSWORD_SUBSCRIBER: ${PASSWORD_SUBSCRIBER:?run ./configure}
      PASSWORD_REPLAY: ${PASSWORD_REPLAY:?run ./configure}
    ports: ["${NATS_PUBLISH:-127.0.0.1:4222}:4222"]
    volumes:
      - ./nats.conf:/nats.conf:ro
      - events:/data

  watcher:
    <<: *service
    command: [bookend-watcher]
    environment:
      <<: *environment
      BOOKEND_NATS_USER: watcher
      BOOKEND_NATS_PASSWORD: ${PASSWORD_WATCHER}
      BOOKEND_WEBHOOK_URL: ${BOOKEND_WEBHOOK_URL:-}
      BOOKEND_OBSERVE_ONLY: ${BOOKEND_OBSERVE_ONLY:-false}
    ports: ["${WEBHOOK_PUBLISH:-9443}:9443"]
    volumes: ["${BOOKEND_KUBECONFIG:?run ./configure}:/kubeconfig:ro"]

  runner:
    <<: *service
    command: [bookend-runner]
    environment:
      <<: *environment
      BOOKEND_NATS_USER: runner-default
      BOOKEND_NATS_PASSWORD: ${PASSWORD_RUNNER_DEFAULT}
      BOOKEND_HTTP_ALLOW: ${BOOKEND_HTTP_ALLOW:-}
      # Set it to /tasks to turn exec on.
      BOOKEND_EXEC_DIR: ${BOOKEND_EXEC_DIR:-}
    # Past the runner's --drain-timeout.
    stop_grace_period: 315s
    volumes:
      - ${BOOKEND_KUBECONFIG}:/kubeconfig:ro
      - ${TASKS_FOLDER:-./tasks}:/tasks:ro

volumes:
  events:
