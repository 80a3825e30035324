# The scheduled job or the workbench, for a Neo4j given by NEO4J_URI. It holds no database.
FROM python:3.11-slim
WORKDIR /app
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY supplygraph supplygraph
RUN pip install --no-cache-dir --constraint constraints.txt . \
    && useradd --create-home supplygraph \
    && install -d -o supplygraph /cache
USER supplygraph
WORKDIR /home/supplygraph
ENV SUPPLYGRAPH_CACHE=/cache
ENTRYPOINT ["supplygraph"]
CMD ["expand", "--every", "1h"]
