"""What the trials on both systems share."""

import io
import json
import os
import socket
import wave
from pathlib import Path

from installer import VERSION
from tests.host.processes import HARD

DOCUMENTS = Path(__file__).parents[1] / "documents" / "files"
ON_TRIAL = f"PLAINREAD_TRIAL_LANGUAGES={os.environ.get('PLAINREAD_TRIAL_LANGUAGES', '')}"
# Model-written.
HARD_TEXTS = {
    "en": HARD,
    "nl": "Indien u verhuist, dient u dit onverwijld aan de gemeente te melden. Wij hebben uw brief reeds ontvangen, "
    "doch de aanvraag is thans nog niet volledig.",
    "pt": "O requerente deverá efetuar o pagamento posteriormente, a fim de obter o documento. Contudo, é "
    "imprescindível utilizar o formulário que se encontra na residência do titular.",
    "ru": "В настоящее время заявителю необходимо незамедлительно уведомить отдел о переезде. Впоследствии "
    "вы сможете приобрести билет, поскольку денежные средства уже поступили на счёт.",
    "da": "Såfremt du flytter, skal du omgående underrette kommunen vedrørende din nye adresse. Du kan endvidere "
    "anvende blanketten, som vi har fremsendt til dig.",
}


def installer_file(pattern):
    assert [name for _, name in socket.if_nameindex()] == ["lo"], "Run this with scripts/test-installer."
    (file,) = Path(os.environ["PLAINREAD_INSTALLERS"]).glob(pattern.format(VERSION))
    return file


def sentences(output):
    return [sentence for line in output.splitlines() for sentence in json.loads(line)["sentences"]]


def assert_simplified(output, code):
    assert json.loads(output)["language"] == code
    assert any(one["status"] == "simplified" and one["text"] != one["source"] for one in sentences(output)), output


def assert_spoken(folder):
    (file,) = folder.glob("*.wav")
    with wave.open(io.BytesIO(file.read_bytes())) as audio:
        assert audio.getnframes() > 2 * audio.getframerate()
        assert max(memoryview(audio.readframes(audio.getnframes())).cast("h")) > 3000
