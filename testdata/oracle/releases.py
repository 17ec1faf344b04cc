"""The Hive releases that the oracle runs, and how they get from Maven Central into the cache."""

import hashlib
import os
import subprocess
import tarfile
from dataclasses import asdict, dataclass
from pathlib import Path

JAVA_SOURCES = Path(__file__).parent / "java"
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "hive-advisor-oracle"
PLUGIN = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1"


@dataclass(frozen=True)
class Release:
    hive: str
    hadoop: str
    tez: str
    java: int = 8

    @property
    def tools(self) -> str:
        """Maven Central has no CLI and no metastore server after 4.0. `hive-exec` holds the server's own classes."""
        return min(self.hive, "4.0.1")

    @property
    def engines(self) -> list[str]:
        """Hive 1.2 was made for an older Tez than the one on its class path. From 4.1 only Tez is recorded."""
        if self.hive >= "4.1":
            return ["tez"]
        return ["mr"] if self.hive.startswith("1.") else ["mr", "tez"]


RELEASES = {
    "1.2": Release("1.2.2", "2.7.7", "0.9.1"),
    "2.1": Release("2.1.1", "2.7.7", "0.9.1"),
    "2.3": Release("2.3.10", "2.7.7", "0.9.1"),
    "3.1": Release("3.1.3", "3.1.0", "0.9.1"),
    "4.0": Release("4.0.1", "3.3.6", "0.10.4"),
    "4.1": Release("4.1.0", "3.4.1", "0.10.5", java=17),
    "4.2": Release("4.2.0", "3.4.1", "0.10.5", java=21),
}


def java_tool(version: str, name: str) -> Path:
    """A program of the JDK that the release was made for."""
    java = RELEASES[version].java
    if home := os.environ.get(f"JAVA{java}_HOME"):
        return Path(home) / "bin" / name
    prefix = CACHE / f"java{java}"
    if not prefix.exists():
        subprocess.run(
            ["micromamba", "create", "-qy", "-p", prefix, "-c", "conda-forge", f"openjdk={java}"], check=True
        )
    return prefix / "bin" / name


def java_options(version: str) -> list[str]:
    """Hive reaches into the JDK's own classes, which later JDKs allow only on request."""
    opened = [
        "lang",
        "lang.reflect",
        "io",
        "net",
        "nio",
        "time",
        "util",
        "util.regex",
        "util.concurrent",
        "util.concurrent.atomic",
    ]
    return [f"--add-opens=java.base/java.{name}=ALL-UNNAMED" for name in opened if RELEASES[version].java > 8]


def _maven(goal: str, properties: dict[str, object], *arguments: str) -> None:
    options = [f"-D{key}={value}" for key, value in properties.items()]
    CACHE.mkdir(parents=True, exist_ok=True)
    subprocess.run(["mvn", "-q", "-B", *arguments, *options, f"{PLUGIN}:{goal}"], cwd=CACHE, check=True)


def _libraries(version: str) -> str:
    listing = CACHE / version / "classpath"
    if not listing.exists():
        properties = asdict(RELEASES[version]) | {"tools": RELEASES[version].tools, "mdep.outputFile": listing}
        profiles = [f"-Phive-{first}" for first in ("4", "4.1") if version >= first]
        _maven("build-classpath", properties, *profiles, "-f", str(JAVA_SOURCES / "pom.xml"))
    # Two copies of the server's object model would clash.
    older_server = "metastore-server" if RELEASES[version].tools != RELEASES[version].hive else None
    jars = listing.read_text().split(os.pathsep)
    return os.pathsep.join(path for path in jars if not older_server or older_server not in path)


def classpath(version: str) -> str:
    """Fetches the release and compiles the shell against it, unless the cache has both."""
    libraries = _libraries(version)
    sources = sorted(JAVA_SOURCES.glob("*.java"))
    # Checkouts share the cache, and their sources may differ.
    digest = hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()[:12]
    classes = CACHE / version / f"classes-{digest}"
    if not (classes / "Shell.class").exists():
        classes.mkdir(exist_ok=True)
        command = [java_tool(version, "javac"), "-nowarn", "-proc:none", "-d", classes, *sources]
        subprocess.run([str(word) for word in command], env={**os.environ, "CLASSPATH": libraries}, check=True)
    return f"{classes}{os.pathsep}{libraries}"


def metastore_archive() -> Path:
    """The metastore's own distribution, which has the schemas of several releases for each database."""
    name, release = "hive-standalone-metastore-server", RELEASES["4.0"].hive
    path = CACHE / "4.0" / f"{name}-{release}-bin.tar.gz"
    if not path.exists():
        _maven("copy", {"artifact": f"org.apache.hive:{name}:{release}:tar.gz:bin", "outputDirectory": path.parent})
    return path


def metastore_schema(version: str) -> Path | None:
    """Hive 4 can create its transaction tables only from a script."""
    if version < "4":
        return None
    script = CACHE / version / "hive-schema-4.0.0.derby.sql"
    if not script.exists():
        with tarfile.open(metastore_archive()) as archive:
            member = archive.extractfile(next(m for m in archive if m.name.endswith(script.name)))
            assert member
            text = member.read().decode()
        # Later releases publish no schema. Theirs lacks these columns, and DataNucleus adds those that it gains.
        gone = [f"{table}_COL_STATS ALTER {name}_NAME" for table in ("TAB", "PART") for name in ("CAT", "DB", "TABLE")]
        if version != "4.0":
            text += "".join(f"ALTER TABLE {column} NULL;" for column in [*gone, "PART_COL_STATS ALTER PARTITION_NAME"])
        script.parent.mkdir(parents=True, exist_ok=True)
        script.write_text(text)
    return script


def jar(version: str, artifact: str) -> Path:
    """One further library, as "group:name:version", without its dependencies."""
    _, name, release = artifact.split(":")
    path = CACHE / version / f"{name}-{release}.jar"
    if not path.exists():
        _maven("copy", {"artifact": artifact, "outputDirectory": path.parent})
    return path
