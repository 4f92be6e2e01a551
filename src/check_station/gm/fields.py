"""The fields of the console's forms, as data for the browser. They come from the declared keys."""

from collections.abc import Iterator

from ..config.parsing.forms import Declared, Form, declared
from ..views.for_gm import Json
from ..views.rules_told import line_for
from ..wording import Language, capitalised, say


def fields(form: type[Form], language: Language, above: tuple[str, ...] = ()) -> Iterator[Json]:
    """Yields a form's fields in order. A block's keys are fields too, such as `text.draw`."""
    for name, key in declared(form).items():
        if not key.in_form:
            continue
        if key.form and key.kind.name != "blocks":
            for inner in fields(key.form, language, (*above, name)):
                yield inner | {
                    "name": f"{name}.{inner['name']}",
                    "when": {**key.when, **inner["when"]},
                }
        else:
            yield field((*above, name), key, language)


def field(address: tuple[str, ...], key: Declared, language: Language) -> Json:
    name, hint = address[-1], line_for("hint", address, language)
    words = {word: _word(name, word, language) for word in key.kind.words}
    if key.kind.name == "flag" and key.usual:
        words = {word: _word(name, word, language) for word in ("yes", "no")}
    if words and (none := line_for("", (f"{name}_none",), language)):
        words = {"": say(language, none)} | words
    return {
        "name": name,
        "kind": key.kind.name,
        "label": say(language, line_for("field", address, language) or f"forms.field_{name}"),
        "hint": hint and say(language, hint),
        "words": list(words.items()),
        "usual": key.usual if isinstance(key.usual, str | bool) else None,
        "when": dict(key.when),
        "fields": list(fields(key.form, language, address)) if key.form else [],
    }


def _word(name: str, word: str, language: Language) -> str:
    own = line_for("", (f"{name}_{word}",), language) or line_for("field", (word,), language)
    return capitalised(say(language, own or f"terms.{word}"))
