"""Which character is on which key, in keyboard layouts other than QWERTY."""

# The three rows of letters. In a script, `_` marks a key that is left out.
_QWERTY = "qwertyuiop asdfghjkl; zxcvbnm,./"
_LATIN = {
    "qwerty": _QWERTY,
    "azerty": "azertyuiop qsdfghjklm wxcvbn,;:!",
    "dvorak": "',.pyfgcrl aoeuidhtns ;qjkxbmwvz",
    "colemak": "qwfpgjluy; arstdhneio zxcvbkm,./",
}
LAYOUTS = tuple(_LATIN)
_SCRIPTS = (
    "йцукенгшщз фывапролд_ ячсмить",  # Russian
    "________ў_ _і",  # Belarusian and Ukrainian
    "_ςερτυθιοπ ασδφγηξκλ_ ζχψωβνμ",  # Greek
    "ქწერტყუიოპ ასდფგჰჯკლ_ ზხცვბნმ",  # Georgian
    "_׳קראטוןםפ שדגכעיחלך_ זסבהנמצ",  # Hebrew
    "ضصثقفغعهخح شسيبلاتنم_ _ءؤر_ىة",  # Arabic, less the letters that Persian has on other keys
    "__________ __ی",  # Persian
    "ๆไำพะัีรนย ฟหกดเ้่าส_ ผปแอิืท",  # Thai
    "๐_ฎฑธํ๊ณฯญ ฤฆฏโฌ็๋ษศ_ __ฉฮฺ์",  # Thai, with Shift
    "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔ ㅁㄴㅇㄹㅎㅗㅓㅏㅣ_ ㅋㅌㅊㅍㅠㅜㅡ",  # Korean
    "ㅃㅉㄸㄲㅆ___ㅒㅖ",  # Korean, with Shift
)
# Other scripts' letters, each with the QWERTY letter on the same key.
_POSITIONS = {
    char: letter
    for script in _SCRIPTS
    for char, letter in zip(script, _QWERTY, strict=False)
    if char not in "_ "
}
# Other forms of ASCII characters: full-width ones, and Arabic and Persian digits.
FORMS = {
    **{chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)},
    **{chr(zero + digit): str(digit) for zero in (0x660, 0x6F0) for digit in range(10)},
    "؟": "?",
    "\u3000": " ",
}


def key_for(char: str) -> str:
    """The name of the key that types a character, whatever the script or Caps Lock."""
    char = FORMS.get(char, char).lower()
    return "space" if char == " " else _POSITIONS.get(char, char)


def on_layout(key: str, layout: str) -> str:
    """What a layout has on the key where QWERTY has `key`."""
    return _LATIN[layout][_QWERTY.index(key)] if len(key) == 1 and key in _QWERTY else key
