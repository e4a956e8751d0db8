"""The quick parts of building an installer. scripts/test-installer tries the installers themselves."""

import base64
import io
import json
import re
import struct
import zipfile
from importlib.util import find_spec
from pathlib import Path

import pytest
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import padding

from installer import HERE, VERSION, contents, debian
from installer.bundle import write_checksums
from installer.entry import command_line
from installer.extension import open_key, write_extension, write_steps
from reader import admin
from reader.browsers.registration import FIREFOX_ID, chromium_id
from reader.checkup.installation import check_files
from reader.documents.pages import ocr
from reader.errors import InputError, PackError
from reader.model import pack
from reader.paths import ASSETS


@pytest.fixture(scope="module")
def key_file(tmp_path_factory):
    return tmp_path_factory.mktemp("key") / "key.pem"


@pytest.fixture
def bundle(tmp_path, key_file):
    folder = tmp_path / "opt" / "plainread"
    write_extension(folder, open_key(key_file))
    return folder


def test_one_key_gives_one_id_and_stays_secret(bundle, key_file, tmp_path):
    write_extension(tmp_path / "again", open_key(key_file))
    assert chromium_id(tmp_path / "again" / "extension") == chromium_id(bundle / "extension") != chromium_id()
    assert key_file.stat().st_mode & 0o777 == 0o600
    assert not [path for path in bundle.rglob("*") if path.is_file() and b"PRIVATE KEY" in path.read_bytes()]


def test_a_file_that_is_no_key_is_refused_and_kept(tmp_path):
    (file := tmp_path / "key.pem").write_text("notes")
    with pytest.raises(InputError, match="private RSA key"):
        open_key(file)
    assert file.read_text() == "notes"


def test_the_crx_is_signed_by_the_key_in_its_manifest(bundle, key_file):
    crx = (bundle / "browsers" / "plainread.crx").read_bytes()
    magic, version, length = struct.unpack("<4sII", crx[:12])
    header, archive = crx[12 : 12 + length], crx[12 + length :]
    manifest = json.loads(zipfile.ZipFile(io.BytesIO(archive)).read("manifest.json"))
    assert (magic, version, manifest["version"]) == (b"Cr24", 3, VERSION)
    signature = header.partition(base64.b64decode(manifest["key"]))[2][3:259]
    signed = b"CRX3 SignedData\0\x12\0\0\0" + header[-18:] + archive
    open_key(key_file).public_key().verify(signature, signed, padding.PKCS1v15(), hashes.SHA256())


@pytest.mark.parametrize("system", ["debian", "windows"])
def test_each_printed_policy_is_json_that_names_this_build(bundle, system):
    write_steps(bundle, system, "file:///here")
    steps = (bundle / "browsers" / "README.txt").read_text()
    chromium, firefox = (
        json.dumps(json.loads(policy)) for policy in re.findall(r"^    {.*?}(?=\n\n)", steps, re.M | re.S)
    )
    assert chromium_id(bundle / "extension") in chromium
    assert FIREFOX_ID in firefox


def test_the_package_lets_in_this_builds_extension_and_holds_no_policy(bundle, tmp_path):
    (bundle / "browsers" / "plainread.crx").chmod(0o666)
    debian.lay_out(tmp_path, "amd64")
    identity = chromium_id(bundle / "extension")
    manifests = [json.loads(path.read_text()) for path in tmp_path.glob("etc/**/org.plainread.relay.json")]
    assert [manifest["allowed_origins"] for manifest in manifests] == 3 * [[f"chrome-extension://{identity}/"]]
    assert len(list(tmp_path.rglob(f"{identity}.json"))) == 3
    assert not list(tmp_path.rglob("policies*"))
    assert {path.stat().st_mode & 0o777 for path in tmp_path.rglob("*") if not path.is_symlink()} == {0o644, 0o755}


def test_the_shipped_settings_set_nothing_and_each_example_works(tmp_path, monkeypatch):
    monkeypatch.setattr(admin, "settings_folder", lambda: tmp_path)
    (file := tmp_path / "settings.ini").write_text(shipped := (HERE / "settings.ini").read_text())
    assert admin.read_settings() == admin.Settings()
    file.write_text(re.sub(r"(?m)^# (?=\w+ = )", "", shipped))
    assert admin.read_settings().locked == admin.NAMES


def test_whatever_is_imported_by_name_is_bundled():
    assert {"reader.cli.doctor", "reader.host.server", "reader.methods.t5"} <= {*contents.modules()}


def test_no_bundled_module_needs_one_that_is_left_out():
    left_out = "|".join(map(re.escape, contents.UNUSED_MODULES))
    for name in contents.modules():
        source = Path(find_spec(name).origin).read_text(encoding="utf-8")
        assert not re.search(rf"(?m)^(?:from|import) (?:{left_out})\b", source), name


def test_only_our_languages_data_is_bundled():
    names = {name for name, _, _ in contents.trimmed(contents.data_files())}
    codes = {path.parent.name for path in ASSETS.glob("*/language.toml")}
    for pattern in r"wordfreq/data/small_(\w+)\.", r"pyphen/dictionaries/hyph_([a-z]+)", r"piper/[^/]+/(\w+)_dict":
        assert {found[1] for name in names if (found := re.match(pattern, name))} == codes
    assert {name for name in names if name.startswith("rapidocr/")} == {ocr.DETECTOR, ocr.RECOGNISER}
    assert {"reader/desktop/web/index.html", "docx/templates/default.docx"} <= names


def test_a_browser_gets_the_relay_and_an_icon_gets_the_reader():
    assert command_line("plainread", ["chrome-extension://a/"]) == ["relay"]
    assert command_line("plainread", ["simplify"]) == ["simplify"]
    assert command_line("plainreadw", []) == ["read"]
    assert command_line("plainreadw", ["/a.pdf"]) == ["read", "/a.pdf"]
    assert command_line("plainreadw.exe", ["serve", "--until-idle"]) == ["serve", "--until-idle"]


def test_the_doctor_names_each_changed_or_missing_file(bundle):
    assert "SHA256SUMS is damaged or missing" in next(check_files(bundle))[1]
    write_checksums(bundle)
    assert [verdict for verdict, _ in check_files(bundle)] == ["ok"]
    (bundle / "browsers" / "plainread.crx").unlink()
    (bundle / "extension" / "manifest.json").write_text("{}")
    assert [finding.split()[0].rpartition("/")[2] for _, finding in check_files(bundle)] == [
        "plainread.crx",
        "manifest.json",
    ]


@pytest.mark.parametrize("damaged", ["packs/*/built", "packs/*/checksums.json", "assets/xx/source", "assets/xx/parser"])
def test_an_installed_part_is_never_built_again(tmp_path, monkeypatch, damaged):
    monkeypatch.setenv("PLAINREAD_HOME", str(tmp_path))
    (assets := tmp_path / "assets" / "xx").mkdir(parents=True)
    for name in "source", "parser":
        (assets / name).write_text(name)
    part = pack.Part("xx-words", (assets / "source",), lambda folder, progress: (folder / "built").write_text("words"))
    folder = pack.open_part(part)
    pack.seal(assets, pack.assets_manifest(assets))
    assert len(list(assets.iterdir())) == 2
    monkeypatch.setattr(pack, "INSTALLED", True)
    monkeypatch.setattr(pack, "ASSETS", assets.parent)
    assert pack.open_part(part) == folder
    (file := next(tmp_path.glob(damaged))).write_text("?")
    with pytest.raises(PackError, match="xx.* is damaged. Install Plainread again"):
        pack.open_part(part)
    assert file.read_text() == "?"
