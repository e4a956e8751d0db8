"""The extension as browsers take it from a disk: a signed CRX for Chromium, and an XPI for Firefox."""

import base64
import hashlib
import io
import json
import os
import shutil
import struct
import sys
import zipfile
from pathlib import Path
from string import Template

from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import padding, rsa

from installer import CHECKOUT, HERE, VERSION
from reader.browsers.registration import FIREFOX_ID, NAME, chromium_id
from reader.errors import InputError

Key = rsa.RSAPrivateKey
PEM, DER = serialization.Encoding.PEM, serialization.Encoding.DER


def open_key(file: Path) -> Key:
    """Made if it is not there. The extension's id comes from it, so every later build needs the same one."""
    if not file.exists():
        made = rsa.generate_private_key(65537, 2048)
        file.parent.mkdir(parents=True, exist_ok=True)
        with open(file, "xb", opener=lambda path, flags: os.open(path, flags, 0o600)) as secret:
            secret.write(made.private_bytes(PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()))
        print(f"Made the extension's key, {file}. Keep it, and keep it secret: upgrades need it.", file=sys.stderr)
    try:
        key = serialization.load_pem_private_key(file.read_bytes(), None)
    except (ValueError, TypeError):
        key = None
    if not isinstance(key, Key):
        raise InputError(f"{file} must hold a private RSA key, as PEM, with no password.")
    return key


def _public(key: Key) -> bytes:
    return key.public_key().public_bytes(DER, serialization.PublicFormat.SubjectPublicKeyInfo)


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)


def _field(number: int, content: bytes) -> bytes:
    return _varint(number << 3 | 2) + _varint(len(content)) + content


def crx(archive: bytes, key: Key) -> bytes:
    """As Chromium's crx3.proto sets it out."""
    identity = _field(1, hashlib.sha256(_public(key)).digest()[:16])
    signed = b"CRX3 SignedData\0" + struct.pack("<I", len(identity)) + identity + archive
    proof = _field(1, _public(key)) + _field(2, key.sign(signed, padding.PKCS1v15(), hashes.SHA256()))
    header = _field(2, proof) + _field(10000, identity)
    return b"Cr24" + struct.pack("<II", 3, len(header)) + header + archive


def write_extension(bundle: Path, key: Key) -> None:
    folder = shutil.copytree(CHECKOUT / "extension", bundle / "extension")
    manifest = json.loads((folder / "manifest.json").read_bytes())
    # A browser takes a new copy only if its version is higher.
    manifest |= {"key": base64.b64encode(_public(key)).decode(), "version": VERSION}
    (folder / "manifest.json").write_text(json.dumps(manifest, indent=2), encoding="utf-8")
    with zipfile.ZipFile(archive := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as zipped:
        for path in sorted(filter(Path.is_file, folder.rglob("*"))):
            zipped.write(path, path.relative_to(folder))
    (bundle / "browsers").mkdir()
    (bundle / "browsers" / "plainread.xpi").write_bytes(archive.getvalue())
    (bundle / "browsers" / "plainread.crx").write_bytes(crx(archive.getvalue(), key))


def write_steps(bundle: Path, system_folder: str, address: str) -> None:
    """What the IT person does where a browser takes no extension unasked. `address` is the installed folder's."""
    facts = {"id": chromium_id(bundle / "extension"), "firefox_id": FIREFOX_ID, "relay": NAME, "version": VERSION}
    templates = {"README.txt": (f"{system_folder}/browsers.txt", "firefox.txt"), "update.xml": ("update.xml",)}
    for name, sources in templates.items():
        text = Template("".join((HERE / source).read_text(encoding="utf-8") for source in sources))
        (bundle / "browsers" / name).write_text(text.substitute(facts, address=f"{address}/browsers"), encoding="utf-8")
