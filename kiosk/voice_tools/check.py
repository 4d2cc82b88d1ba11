"""`make check-voice`: has Whisper transcribe calls, joined and decoded by the kiosk's own code."""

import os
from contextlib import closing

import click
import numpy as np
from transformers import WhisperForConditionalGeneration, WhisperProcessor, logging

from kiosk.screens.sounds import Sounds
from kiosk.screens.synth import RATE
from kiosk.screens.voice.player import decoded
from kiosk.screens.voice.script import sentence
from kiosk.voice_tools.samples import Phrases, calls_from_play, calls_with_every_clip, numbers_in, words
from vision.types import Array

WHISPER_RATE = 16000


def sound_of(call: Phrases) -> Array:
    """A call's samples from -1 to 1 at `WHISPER_RATE`, with a third of a second of silence at each end."""
    wave = np.pad(np.frombuffer(b"".join(decoded(call)), np.int16) / 32768, RATE // 3)
    count = len(wave) * WHISPER_RATE // RATE
    return np.fft.irfft(np.fft.rfft(wave), count) * count / len(wave)


@click.command()
@click.option("--calls", default=80, type=click.IntRange(1, 1000), help="How many calls to take from play.")
@click.option("--seed", default=0, help="Chooses the calls.")
@click.option("--every-clip", is_flag=True, help="Hear every clip, in place of calls from play.")
@click.option("--model", default="openai/whisper-base", help="A Whisper model on Hugging Face.")
def main(calls: int, seed: int, every_clip: bool, model: str) -> None:
    """Prints each call that is misheard, and how many are heard right. Whisper is given no hints."""
    logging.set_verbosity_error()
    processor = WhisperProcessor.from_pretrained(model)
    whisper = WhisperForConditionalGeneration.from_pretrained(model)
    sample = calls_with_every_clip(seed) if every_clip else calls_from_play(calls, seed)
    pairs = []
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    with closing(Sounds()) as sounds:
        sounds.open()
        for call in sample:
            features = processor(sound_of(call), sampling_rate=WHISPER_RATE, return_tensors="pt")
            tokens = whisper.generate(features.input_features, language="en", max_new_tokens=100)
            said, heard = " ".join(map(sentence, call)), processor.decode(tokens[0], skip_special_tokens=True)
            pairs.append((said, heard))
            if words(said) != words(heard):
                click.echo(f"said:  {said}\nheard: {heard.strip()}\n")
    exact = sum(words(said) == words(heard) for said, heard in pairs)
    numbers = [numbers_in(said) == numbers_in(heard) for said, heard in pairs if numbers_in(said)]
    click.echo(
        f"Word for word: {exact} of {len(pairs)}. Every number right: {sum(numbers)} of {len(numbers)}."
    )


if __name__ == "__main__":
    main()
