"""`make voice`: records every clip of the caller with a Piper voice. The same script gives the same sound."""

import json
import re
from pathlib import Path

import click
import numpy as np
import onnx
import onnxruntime
import soundfile
from huggingface_hub import hf_hub_download
from piper import PiperConfig, PiperVoice, SynthesisConfig
from piper.patch_voice_with_alignment import add_alignment_output
from tqdm import tqdm

from kiosk.screens.synth import RATE
from kiosk.screens.voice.script import FOLDER, RECORDINGS, clip_path, ends_sentence
from vision.types import Array

REPOSITORY, MODEL = "rhasspy/piper-voices", "en/en_GB/cori/high/en_GB-cori-high.onnx"
# The licence is known to hold for this revision. A voice may be trained again on other recordings.
REVISION = "787e2bde51f316fdd6727dbe37b765f37c766413"
# Slower than the voice reads a book, and with less variation, so that clips from different sentences match.
DELIVERY = SynthesisConfig(length_scale=1.12, noise_scale=0.5, noise_w_scale=0.3)
LOUDNESS, PEAK = 0.16, 0.9  # the RMS of speech and the highest sample, of full scale
SILENCE = 0.01  # of a clip's peak
FADE = RATE // 200  # samples
# Patterns in the phonemes that are misheard, and what to say instead.
PRONUNCIATIONS = {
    "tiʲ?(?=[^ .!ː])": "tiː ",  # a long "-ty", or forty-five is heard as "four to five"
    "ɪjə": "iːjə",  # a long "i" in Priya
    "tə bˈiːt": "tuː bˈiːt",  # a full "to", or "six to beat" is heard as "sixth beat"
}


def load_voice() -> PiperVoice:
    """Downloads the voice, and makes it repeatable and able to say where each word starts."""
    config = json.loads(Path(hf_hub_download(REPOSITORY, f"{MODEL}.json", revision=REVISION)).read_text())
    model = onnx.load(hf_hub_download(REPOSITORY, MODEL, revision=REVISION))
    add_alignment_output(model)
    _fix_noise(model.graph)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(model.SerializeToString(), options)
    return PiperVoice(session, PiperConfig.from_dict(config))


def _fix_noise(graph: onnx.GraphProto) -> None:
    """Has the model read its noise from a seeded table, so that no clip depends on those made before it."""
    table = np.random.default_rng(0).standard_normal((1, 192, 1024), np.float32)  # 12 s of speech
    graph.initializer.append(onnx.numpy_helper.from_array(table, "noise"))
    graph.initializer.append(onnx.numpy_helper.from_array(np.zeros(3, np.int64), "origin"))
    for index, node in reversed(list(enumerate(graph.node))):
        if node.op_type == "RandomNormalLike":
            like, shape = node.input[0], f"{node.output[0]} shape"
            node.CopyFrom(onnx.helper.make_node("Slice", ["noise", "origin", shape], list(node.output)))
            graph.node.insert(index, onnx.helper.make_node("Shape", [like], [shape]))


def record(voice: PiperVoice, clip: str) -> Array:
    """A clip's samples from -1 to 1, at `RATE`, cut out of its sentence."""
    before, _, after = RECORDINGS[clip].replace("}", "{").split("{")
    # Each part is spelt alone: in one run, words such as "to be" would lose the space between them.
    parts = [_phonemes(voice, text) if text else "" for text in (before, clip, after)]
    phonemes = " ".join(filter(None, parts))
    (speech,) = voice.synthesize(f"[[{phonemes}]]", DELIVERY, include_alignments=True)
    wave = _levelled(speech.audio_float_array)
    # starts[n] is the sample at which phonemes[n] starts: a mark for the sentence's start comes first.
    starts = np.cumsum([each.num_samples for each in speech.phoneme_alignments or ()])
    first = starts[len(parts[0])] if before else 0
    last = starts[len(phonemes) - len(parts[2]) - 1] if after else len(wave)
    return _trimmed(wave[first:last], keep_end=not ends_sentence(clip))


def _phonemes(voice: PiperVoice, text: str) -> str:
    phonemes = "".join(voice.phonemize(text)[0])
    for pattern, better in PRONUNCIATIONS.items():
        phonemes = re.sub(pattern, better, phonemes)
    return phonemes


def _levelled(wave: Array) -> Array:
    speech = wave[np.abs(wave) > SILENCE]
    return np.asarray(wave * min(LOUDNESS / np.sqrt(np.mean(speech**2)), PEAK / np.abs(wave).max()))


def _trimmed(wave: Array, *, keep_end: bool) -> Array:
    """Without the silence at its ends, but for a breath's margin. The ends are faded, or they would click."""
    heard, margin = np.flatnonzero(np.abs(wave) > SILENCE * np.abs(wave).max()), RATE // 25
    wave = wave[max(0, heard[0] - margin) : None if keep_end else heard[-1] + margin]
    position = np.arange(len(wave))
    return np.asarray(wave * np.minimum(1, np.minimum(position, position[::-1]) / FADE))


@click.command()
@click.option("--missing", is_flag=True, help="Record only the clips that have no file.")
def main(missing: bool) -> None:
    """Records the caller's clips, and deletes those that the script does not have."""
    for path in set(FOLDER.glob("*.ogg")) - set(map(clip_path, RECORDINGS)):
        path.unlink()
    voice = load_voice()
    for clip in tqdm([clip for clip in RECORDINGS if not (missing and clip_path(clip).exists())]):
        soundfile.write(clip_path(clip), record(voice, clip), RATE, compression_level=0.9)


if __name__ == "__main__":
    main()
