"""Start the replicas and Caddy, restart a replica that ends, and stop them all when asked."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from contextlib import ExitStack
from pathlib import Path

from deploy.options import THIS_MACHINE, Options, parse
from mlcore import InputError
from playground.work.host import SETTING, host_limits

HERE = Path(__file__).parent
SECRET = "STREAMLIT_SERVER_COOKIE_SECRET"
# Left alone, the allocators keep pools for each thread, and hold on to what large tables freed.
THRIFTY = {
    "MALLOC_ARENA_MAX": "2",
    "MALLOC_MMAP_THRESHOLD_": "1048576",
    "MALLOC_TRIM_THRESHOLD_": "8388608",
    "ARROW_DEFAULT_MEMORY_POOL": "system",
    # One visitor's matrix products would take every core, and outrun the limit on their time.
    "OPENBLAS_NUM_THREADS": "1",
}
SECONDS_BETWEEN_LOOKS = 2
SECONDS_TO_STOP = 5


def main() -> None:
    options = parse()
    if not shutil.which("caddy"):
        sys.exit("Caddy is not installed. On Debian or Ubuntu, run: apt-get install caddy")
    os.environ.setdefault(SETTING, "class")
    try:
        megabytes = host_limits().megabytes
    except InputError as error:
        sys.exit(str(error))
    os.environ["STREAMLIT_SERVER_MAX_UPLOAD_SIZE"] = str(megabytes)
    os.environ[SECRET] = os.environ.get(SECRET) or secrets.token_hex()
    with tempfile.TemporaryDirectory(prefix="playground-") as folder:
        serve(options, Path(folder))


def serve(options: Options, folder: Path) -> None:
    stopping = threading.Event()
    for request in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(request, lambda *_: stopping.set())
    ports = _free_ports(options.replicas)
    caddy = start_caddy(options, ports, folder)
    replicas = {port: start_replica(options, port) for port in ports}
    print(f"Starting the playground at {options.link} (Ctrl+C stops it)", flush=True)
    try:
        while not stopping.wait(SECONDS_BETWEEN_LOOKS):
            if caddy.poll() is not None:
                sys.exit("Caddy has stopped. Its reason is above.")
            for port, replica in replicas.items():
                if replica.poll() is None:
                    continue
                if replica.returncode > 0:  # its own error, which would only come again
                    sys.exit("A replica could not run. Its reason is above.")
                print(f"The replica on port {port} was stopped. Starting it again.", flush=True)
                replicas[port] = start_replica(options, port)
    finally:
        stop([caddy, *replicas.values()])


def start_replica(options: Options, port: int) -> subprocess.Popen[bytes]:
    command = [
        *(sys.executable, "-m", "streamlit", "run", "app.py"),
        *("--server.address", THIS_MACHINE, "--server.port", str(port)),
        *("--server.baseUrlPath", options.sub_path),
        *("--server.headless", "true", "--logger.hideWelcomeMessage", "true"),
    ]
    return subprocess.Popen(command, cwd=HERE.parent, env=THRIFTY | os.environ)


def start_caddy(options: Options, ports: list[int], folder: Path) -> subprocess.Popen[bytes]:
    values = {
        "SITE": options.site,
        "ADDRESS": options.address,
        "SUB_PATH": options.sub_path,
        "REPLICAS": " ".join(f"{THIS_MACHINE}:{port}" for port in ports),
        "XDG_CONFIG_HOME": str(folder),  # Caddy saves its settings there, over any earlier ones
    }
    command = ["caddy", "run", "--config", str(HERE / "Caddyfile")]
    return subprocess.Popen(command, env=os.environ | values)


def _free_ports(count: int) -> list[int]:
    """All are held until the last is found, so that they differ."""
    with ExitStack() as held:
        probes = [held.enter_context(socket.create_server((THIS_MACHINE, 0))) for _ in range(count)]
        return [probe.getsockname()[1] for probe in probes]


def stop(processes: list[subprocess.Popen[bytes]]) -> None:
    for process in processes:
        process.terminate()
    for process in processes:
        try:
            process.wait(SECONDS_TO_STOP)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


if __name__ == "__main__":
    main()
