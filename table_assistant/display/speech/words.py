"""A headline as it is to be pronounced. Engines drop a dollar sign and misread Korean numbers."""

import re

_KOREAN_COMPANIES = {
    "Cosmic": "코스믹",
    "Computers": "컴퓨터",
    "Bottomline": "바텀라인",
    "Bank": "은행",
    "Leading": "리딩",
    "Laboratories": "연구소",
    "American": "아메리칸",
    "Automotive": "자동차",
    "Stanford": "스탠포드",
    "Steel": "철강",
    "Epic": "에픽",
    "Electric": "전기",
}
_MONEY = re.compile(r"([-−]?)\$(\d+)")
_STEPS = re.compile(r"(?<!\w)([-−+])(?=\d)")
_KOREAN_NUMBER = re.compile(r"(\d+) ?(장|칸|명|개|번(?!째| 더미| 칸)|)")
_SINO_KOREAN = "영일이삼사오육칠팔구"
_NATIVE_KOREAN = ("한", "두", "세", "네", "다섯", "여섯", "일곱", "여덟", "아홉", "열")
# Square brackets start phonemes or commands in espeak-ng and macOS, so a name must not bring any.
_UNSPOKEN = re.compile(r"[\[\]<>·•→\x00-\x1f]")


def spoken(text: str, language: str) -> str:
    text = _UNSPOKEN.sub(" ", text)
    return " ".join((_korean(text) if language == "ko" else _english(text)).split())


def _english(text: str) -> str:
    text = _MONEY.sub(lambda m: f"{m[1]}{m[2]} dollar{'' if m[2] == '1' else 's'}", text)
    return _STEPS.sub(lambda m: "plus " if m[1] == "+" else "minus ", text)


def _korean(text: str) -> str:
    for english, korean in _KOREAN_COMPANIES.items():
        text = re.sub(rf"(?<![A-Za-z]){english}(?![A-Za-z])", korean, text)
    text = _MONEY.sub(r"\1\2 달러", text)
    text = _STEPS.sub(lambda m: "플러스 " if m[1] == "+" else "마이너스 ", text)
    return _KOREAN_NUMBER.sub(lambda m: f"{_korean_number(int(m[1]), counts=bool(m[2]))} {m[2]}", text)


def _korean_number(number: int, *, counts: bool) -> str:
    """Cards, spaces, people and times are counted in native numerals."""
    if counts and 1 <= number <= len(_NATIVE_KOREAN):
        return _NATIVE_KOREAN[number - 1]
    if not 0 < number < 10_000:
        return "".join(_SINO_KOREAN[int(digit)] for digit in str(number))
    places = zip(f"{number:04}", ("천", "백", "십", ""), strict=True)
    return "".join(
        ("" if digit == "1" and unit else _SINO_KOREAN[int(digit)]) + unit
        for digit, unit in places
        if digit != "0"
    )
