"""An outbox row into the bytes that are sent."""

from datetime import datetime

from judge.config import Settings
from judge.contract import say
from judge.host.core import keys
from judge.host.outgoing import ics
from judge.host.outgoing.letters import Letter
from judge.host.outgoing.pictures import Pictures
from judge.mail.writing.compose import Attachment, Outgoing, compose
from judge.store.mails import Outbound
from judge.wording.blocks import Figure
from judge.wording.layout import Layout


def seal(row: Outbound, settings: Settings, layout: Layout, pictures: Pictures) -> bytes:
    letter = Letter.unpack(row.letter)
    user, _, domain = settings.address.rpartition("@")
    images: dict[int, Attachment] = {}
    for index, piece in enumerate(letter.pieces):
        if isinstance(piece, Figure) and (letter.html or piece.asked_for) and (data := pictures.get(piece.subject)):
            kind = "gif" if data.startswith(b"GIF") else "png"
            images[index] = Attachment(f"{piece.subject['kind']}-{row.id}-{index}.{kind}", f"image/{kind}", data)
    blocks = layout.worded(letter.pieces, {index: f"cid:{image.name}" for index, image in images.items()})
    subject, attachments = layout.words(letter.subject), []
    if entry := letter.calendar:
        at, summary = datetime.fromisoformat(entry["at"]), layout.words(entry["summary"])
        data = ics.entry(f"{entry['uid']}@{domain}", entry["sequence"], at, row.created_at, summary)
        attachments.append(Attachment("deadline.ics", "text/calendar", data))
    mail = Outgoing(
        sender=settings.address,
        sender_name=layout.words(say("game.judge")),
        recipient=row.recipient,
        subject=subject,
        date=row.created_at,
        message_id=keys.message_id(row.token, row.key, domain),
        text=layout.text(blocks),
        html=layout.html(subject, blocks) if letter.html else None,
        images=list(images.values()),
        attachments=attachments,
        reply_to=f"{user}+{row.token}@{domain}" if row.token and settings.plus_addresses else None,
        in_reply_to=letter.in_reply_to,
        references=[
            *letter.references,
            *([keys.message_id(row.token, row.key, domain, echo=True)] if row.token else []),
        ],
        headers=letter.headers,
    )
    return compose(mail)
