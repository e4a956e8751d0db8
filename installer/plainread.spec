# PyInstaller runs this, with the Python of the system that the bundle is for. It holds the code; bundle.py adds the rest.
import sys
from pathlib import Path

sys.path.insert(0, str(Path(SPECPATH).parent))

from installer import CHECKOUT, HERE, VERSION, contents
from installer.notices import write_notices

code = Analysis(
    [str(HERE / "entry.py")],
    pathex=[str(CHECKOUT)],
    hiddenimports=contents.modules(),
    excludes=contents.UNUSED_MODULES,
    # It finds its templates by way of its own source folders.
    module_collection_mode={"docx": "pyz+py"},
)
files = contents.trimmed([*code.binaries, *code.datas, *contents.data_files()])
write_notices([*code.pure, *files], Path(DISTPATH) / "licences")
archive = PYZ(code.pure)


def program(name, **options):
    if sys.platform == "win32":
        options |= {"icon": str(Path(DISTPATH) / "plainread.ico"), "manifest": str(HERE / "windows" / "manifest.xml")}
    return EXE(archive, code.scripts, [("X utf8", None, "OPTION")], exclude_binaries=True, name=name, **options)


programs = [program("plainread")]
if sys.platform != "linux":
    # It opens no console. A Mac starts the first program of a bundle.
    programs.insert(0, program("plainreadw", console=False, argv_emulation=sys.platform == "darwin"))
folder = COLLECT(*programs, files, name="plainread")

if sys.platform == "darwin":
    from reader.documents import SUFFIXES

    opens = {"CFBundleTypeExtensions": [s[1:] for s in SUFFIXES], "CFBundleTypeRole": "Viewer", "LSHandlerRank": "Alternate"}
    BUNDLE(
        folder,
        name="Plainread.app",
        icon=str(CHECKOUT / "extension" / "icons" / "icon-128.png"),
        bundle_identifier="org.plainread.reader",
        version=VERSION,
        info_plist={"CFBundleExecutable": "plainreadw", "LSBackgroundOnly": False, "CFBundleDocumentTypes": [opens]},
    )
