"""The .deb. Whatever it puts on a computer is a file of the package, so that removal takes it all away."""

import json
import platform
import shutil
import subprocess
from pathlib import Path
from string import Template

from installer import HERE, VERSION
from installer.bundle import fill, freeze, kilobytes, write_checksums
from installer.extension import Key, write_steps
from reader.browsers.registration import NAME, SHARED_FOLDERS, chromium_id, manifest_text

FOLDER = "/opt/plainread"
SETTINGS = "/etc/plainread/settings.ini"
# Debian's Chromium tries to load everything in /usr/share/chromium/extensions as a folder, and complains of a file.
OFFER_FOLDERS = (
    "/usr/lib/chromium/extensions",
    "/usr/share/google-chrome/extensions",
    "/usr/share/microsoft-edge/extensions",
)
COPIES = {
    "debian/prerm": "/DEBIAN/prerm",
    "debian/postinst": "/DEBIAN/postinst",
    "debian/plainread.desktop": "/usr/share/applications/plainread.desktop",
    "debian/plainread-copied.desktop": "/usr/share/applications/plainread-copied.desktop",
    "debian/gnome.gschema.override": "/usr/share/glib-2.0/schemas/05_plainread.gschema.override",
    "settings.ini": SETTINGS,
}
LINKS = {
    "/usr/bin/plainread": f"{FOLDER}/plainread",
    "/usr/share/doc/plainread/copyright": f"{FOLDER}/licences/README.txt",
    "/usr/share/icons/hicolor/scalable/apps/plainread.svg": f"{FOLDER}/extension/icons/icon.svg",
    "/usr/share/icons/hicolor/128x128/apps/plainread.png": f"{FOLDER}/extension/icons/icon-128.png",
    "/usr/share/kglobalaccel/plainread-copied.desktop": "../applications/plainread-copied.desktop",
}


def lay_out(root: Path, architecture: str) -> None:
    """Put the system's files around the bundle that is in `root`."""

    def place(name: str) -> Path:
        path = root / name.removeprefix("/")
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    extension = place(FOLDER) / "extension"
    for browser, folder in SHARED_FOLDERS.items():
        place(f"{folder}/{NAME}.json").write_text(manifest_text(browser, f"{FOLDER}/plainread", extension))
    offer = {"external_crx": f"{FOLDER}/browsers/plainread.crx", "external_version": VERSION}
    for folder in OFFER_FOLDERS:
        place(f"{folder}/{chromium_id(extension)}.json").write_text(json.dumps(offer))
    for source, name in COPIES.items():
        shutil.copyfile(HERE / source, place(name))
    facts = {"version": VERSION, "architecture": architecture, "libc": platform.libc_ver()[1], "size": kilobytes(root)}
    place("/DEBIAN/control").write_text(Template((HERE / "debian" / "control").read_text()).substitute(facts))
    place("/DEBIAN/conffiles").write_text(f"{SETTINGS}\n")
    # Everyone may read, and only root may write, whatever the checkout's own modes were.
    for path in root, *root.rglob("*"):
        runs = path.is_dir() or path.stat().st_mode & 0o100 or path.name in ("prerm", "postinst")
        path.chmod(0o755 if runs else 0o644)
    for name, target in LINKS.items():
        place(name).symlink_to(target)


def build(work: Path, key: Key, quick: bool) -> Path:
    root = work / "root"
    (root / "opt").mkdir(parents=True)
    bundle = freeze(work).rename(root / FOLDER.removeprefix("/"))
    fill(bundle, work, key)
    write_steps(bundle, "debian", f"file://{FOLDER}")
    write_checksums(bundle)
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    lay_out(root, architecture)
    package = work / f"plainread_{VERSION}_{architecture}.deb"
    level = "-z1" if quick else "-z17"
    subprocess.run(["dpkg-deb", "--root-owner-group", "-Zzstd", level, "--build", root, package], check=True)
    return package
