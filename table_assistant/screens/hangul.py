"""Builds Hangul syllables from letters, for a Pi that has no input method."""

CONSONANTS = "ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ"
KEYS = CONSONANTS + "ㅏㅐㅑㅒㅓㅔㅕㅖㅗㅛㅜㅠㅡㅣ"

# In Unicode's order, from which a syllable's code follows.
_VOWELS = "ㅏㅐㅑㅒㅓㅔㅕㅖㅗㅘㅙㅚㅛㅜㅝㅞㅟㅠㅡㅢㅣ"
_FINALS = ("", *"ㄱㄲㄳㄴㄵㄶㄷㄹㄺㄻㄼㄽㄾㄿㅀㅁㅂㅄㅅㅆㅇㅈㅊㅋㅌㅍㅎ")
_DOUBLE_VOWELS = "ㅗㅏㅘ ㅗㅐㅙ ㅗㅣㅚ ㅜㅓㅝ ㅜㅔㅞ ㅜㅣㅟ ㅡㅣㅢ"
_DOUBLE_FINALS = "ㄱㅅㄳ ㄴㅈㄵ ㄴㅎㄶ ㄹㄱㄺ ㄹㅁㄻ ㄹㅂㄼ ㄹㅅㄽ ㄹㅌㄾ ㄹㅍㄿ ㄹㅎㅀ ㅂㅅㅄ"
_JOINED = {letters[:2]: letters[2] for letters in f"{_DOUBLE_VOWELS} {_DOUBLE_FINALS}".split()}
_PARTS = {joined: pair for pair, joined in _JOINED.items()}


def _syllable(initial: str, vowel: str, final: str = "") -> str:
    number = CONSONANTS.index(initial) * len(_VOWELS) + _VOWELS.index(vowel)
    return chr(ord("가") + number * len(_FINALS) + _FINALS.index(final))


def add_letter(text: str, letter: str) -> str:
    """The text after one more of `KEYS`, which may join its last syllable."""
    before, last = text[:-1], text[-1:]
    if last and last in CONSONANTS and letter in _VOWELS:
        return before + _syllable(last, letter)
    if not "가" <= last <= "힣":
        return text + letter
    number, ending = divmod(ord(last) - ord("가"), len(_FINALS))
    initial, vowel, final = (
        CONSONANTS[number // len(_VOWELS)],
        _VOWELS[number % len(_VOWELS)],
        _FINALS[ending],
    )
    if letter in CONSONANTS:
        longer = _JOINED.get(final + letter) if final else letter
        if longer and longer in _FINALS:
            return before + _syllable(initial, vowel, longer)
    elif final:  # the last consonant moves on to begin the next syllable
        parts = _PARTS.get(final, final)
        return before + _syllable(initial, vowel, parts[:-1]) + _syllable(parts[-1], letter)
    elif vowel + letter in _JOINED:
        return before + _syllable(initial, _JOINED[vowel + letter])
    return text + letter
