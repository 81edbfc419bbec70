FROM python:3.15-slim

WORKDIR /app
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt

COPY . .
RUN python -m compileall -q . && useradd --uid 10001 playground
USER 10001

# The welcome message would ask another host for this machine's public address.
ENV STREAMLIT_SERVER_HEADLESS=true \
    STREAMLIT_LOGGER_HIDE_WELCOME_MESSAGE=true \
    STREAMLIT_SERVER_PORT=8501
# Left alone, the allocators keep pools for each thread, and hold on to what large tables freed.
ENV MALLOC_ARENA_MAX=2 \
    MALLOC_MMAP_THRESHOLD_=1048576 \
    MALLOC_TRIM_THRESHOLD_=8388608 \
    ARROW_DEFAULT_MEMORY_POOL=system
# One visitor's matrix products would take every core, and outrun the limit on their time.
ENV OPENBLAS_NUM_THREADS=1
# A class's limits. `-e PLAYGROUND_LIMITS=class,rows=100000` raises one, and an empty value all.
ENV PLAYGROUND_LIMITS=class
EXPOSE 8501

# It asks this container itself, whatever http_proxy says.
HEALTHCHECK --start-period=30s CMD python -c "import sys, urllib.request as web; web.build_opener(web.ProxyHandler({})).open(sys.argv[1])" \
    "http://127.0.0.1:$STREAMLIT_SERVER_PORT${STREAMLIT_SERVER_BASE_URL_PATH:+/$STREAMLIT_SERVER_BASE_URL_PATH}/_stcore/health"

CMD ["streamlit", "run", "app.py"]
