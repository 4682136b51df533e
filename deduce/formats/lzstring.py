"""lz-string, the compression inside links. Decoding has a bound on what it may produce.

It is LZW with a growing code width. Codes 0 and 1 bring in a new 8-bit or 16-bit character, code 2 ends the text,
and any other code is an index into the pieces met so far.
"""

from ..core.errors import PuzzleError
from .limits import MOST_DECODED

_ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
_BITS = {ord(letter): f"{value:06b}" for value, letter in enumerate(_ALPHABET)}
_BITS[ord("-")] = _BITS[ord("/")]  # The URL flavour.
_END = 2


class Damaged(Exception):
    """The payload is cut short or corrupt. `sound` counts the characters read before that showed."""

    def __init__(self, sound: int) -> None:
        self.sound = sound


def decode(payload: str) -> str:
    """The text in a payload, which holds only characters of the Base64 or the URL flavour, without padding."""
    # Numbers are stored lowest bit first, so the reversed stream can be sliced straight into `int`.
    stream = payload.translate(_BITS)[::-1]
    unread = len(stream)

    def read(width: int) -> int:
        nonlocal unread
        unread -= width
        if unread < 0:
            raise Damaged(len(payload))
        return int(stream[unread : unread + width], 2)

    pieces, output, previous, length = ["", "", ""], [], "", 0
    while (code := read(len(pieces).bit_length())) != _END:
        if code < _END:
            pieces.append(chr(read(8 << code)))
            piece = pieces[-1]
        elif code < len(pieces):
            piece = pieces[code]
        elif code == len(pieces) and previous:
            piece = previous + previous[0]
        else:
            raise Damaged((len(stream) - unread) // 6)
        length += len(piece)
        if length > MOST_DECODED:
            raise PuzzleError(f"the link decodes to more than {MOST_DECODED // 10**6} MB, the limit for one puzzle.")
        if previous:
            pieces.append(previous + piece[0])
        output.append(piece)
        previous = piece
    # The characters are UTF-16 code units.
    return "".join(output).encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def encode(text: str) -> str:
    """The payload for a text, in the Base64 flavour, without padding."""
    data = text.encode("utf-16-le", "surrogatepass")
    units = [chr(low | high << 8) for low, high in zip(data[::2], data[1::2], strict=True)]
    codes: dict[str, int] = {}
    stream, previous, at = [], "", 0

    def write(number: int, width: int) -> None:
        stream.append(f"{number:0{width}b}"[::-1])

    # The decoder's list of pieces. It learns a piece one code later than it may be used.
    known = _END + 1
    while at < len(units):
        piece, width = units[at], known.bit_length()
        if is_new := piece not in codes:
            is_wide = ord(piece) > 255
            write(is_wide, width)
            write(ord(piece), 8 << is_wide)
            codes[piece], known = known, known + 1
        if previous:
            codes[previous + piece], known = known, known + 1
        if not is_new:
            while at + len(piece) < len(units) and piece + units[at + len(piece)] in codes:
                piece += units[at + len(piece)]
            write(codes[piece], width)
        previous, at = piece, at + len(piece)
    write(_END, known.bit_length())
    bits = "".join(stream)
    return "".join(_ALPHABET[int(bits[at : at + 6].ljust(6, "0"), 2)] for at in range(0, len(bits) + 1, 6))
