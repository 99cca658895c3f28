"""Free text into orders, requests and answers. It knows no game and no language: both are data under `grammar/`.

`lexicon` makes words of a text, and `sentences` groups them. `strict` reads a whole sentence by a grammar, and only
what it reads is acted on. `generous` finds what is worth proposing in the rest. `decision` puts the two together.
"""
