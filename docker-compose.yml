# NEO4J_PASSWORD=... docker compose up -d neo4j       the database alone
# NEO4J_PASSWORD=... docker compose up -d expander    and, once it has data, an `expand` every hour
# NEO4J_PASSWORD=... docker compose up -d workbench   the workbench; its log gives the address
# The password needs 8 characters or more, and no "/": on one of those, Neo4j's image exits.
services:
  neo4j:
    image: neo4j:5.26.30-community
    restart: unless-stopped
    stop_grace_period: 2m
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    volumes:
      - data:/data
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?set NEO4J_PASSWORD, of 8 characters or more and with no slash}
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_server_bolt_telemetry_enabled: "false"
      NEO4J_dbms_security_http__access__control__allow__origin: http://localhost:7474
      NEO4J_browser_remote__content__hostname__whitelist: localhost,127.0.0.1
      NEO4J_dbms_security_http__static__content__security__policy__header: >-
        default-src 'self'; script-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline';
        font-src 'self' data:; base-uri 'none'; object-src 'none'; frame-ancestors 'none';
        connect-src 'self' ws://localhost:7687 ws://127.0.0.1:7687 http://localhost:7687
    healthcheck:
      test: ["CMD-SHELL", 'cypher-shell -u neo4j -p "$${NEO4J_AUTH#*/}" "RETURN 1"']
      interval: 15s
      timeout: 15s
      start_period: 2m

  expander:
    build: .
    profiles: [expander]
    restart: unless-stopped
    command: ["expand", "--every", "${EXPAND_EVERY:-1h}"]
    depends_on:
      neo4j:
        condition: service_healthy
    volumes:
      - cache:/cache
    environment:
      NEO4J_URI: bolt://neo4j:7687
      NEO4J_PASSWORD: ${NEO4J_PASSWORD:?set NEO4J_PASSWORD, of 8 characters or more and with no slash}

  workbench:
    build: .
    profiles: [workbench]
    restart: unless-stopped
    # A load that has begun to write is finished before the server stops.
    stop_grace_period: 10m
    command: ["serve", "--host", "0.0.0.0"]
    depends_on:
      neo4j:
        condition: service_healthy
    ports:
      - 127.0.0.1:8750:8750
    volumes:
      - cache:/cache
    environment:
      NEO4J_URI: bolt://neo4j:7687
      NEO4J_PASSWORD: ${NEO4J_PASSWORD:?set NEO4J_PASSWORD, of 8 characters or more and with no slash}
      SUPPLYGRAPH_TOKEN: ${SUPPLYGRAPH_TOKEN:-}

volumes:
  data:
  cache:
