from email.message import EmailMessage

import pytest

from whowrote.corpus import read_corpus

OWN = "Yes, I will come to the café."
ASKED = "Will you join us on Friday?"


def mail(sender, body, subtype="plain", **options):
    message = EmailMessage()
    message["From"], message["To"], message["Subject"] = sender, "all@example.org", "Friday"
    message.set_content(body, subtype=subtype, **options)
    return message


def mbox(*messages):
    return b"".join(b"From - Thu May  2 10:00:00 2024\n" + bytes(message) + b"\n" for message in messages)


def by_author(corpus):
    return [(text.author, text.text) for text in corpus.texts]


@pytest.mark.parametrize(
    "body",
    [
        "{own}\n\nOn Thu, 2 May 2024 at 10:00, Bob <bob@example.org> wrote:\n> {asked}",
        "{own}\n\nOn Thu, 2 May 2024 at 10:00, Robert Example <\nbob@example.org> wrote:\n\n> {asked}",
        "{own}\nOn 2 May 2024, Bob wrote:\n\n{asked}",
        "{own}\n\nBob Example wrote:\n{asked}",
        "Bob wrote:\n> {asked}\n>> Earlier\n\n{own}",
        "> {asked} We meet at eight and hope that all of\nyou\n> can come.\n{own}",
        "{own}\n\nAm 02.05.2024 um 10:00 schrieb Bob:\n> {asked}",
        "{own}\n\nLe 2 mai 2024 à 10:00, Bob a écrit :\n{asked}",
        "{own}\n\n-----Original Message-----\nFrom: Bob\n\n{asked}",
        "{own}\n\nFrom: Bob\nSent: Thursday\nTo: Ann\nSubject: Friday\n\n{asked}",
        "{own}\n\n*Von:* Bob\n*Gesendet:* Donnerstag\n\n{asked}",
        "{own}\n\nKimden: bob@example.org\nTarih: 2.5.2024 10:00\nKonu: Cuma\n\n{asked}",
        "{own}\n\n---------- Forwarded message ---------\n{asked}",
        "{own}\n\nBegin forwarded message:\n\n{asked}",
        "{own}\n\n-- \nAnn, Example Ltd",
        "{own}\n\nKind regards,\nAnn\nExample Ltd\n\n> {asked}",
        "{own}\n\nSent from my iPhone\n\n> {asked}",
    ],
)
@pytest.mark.parametrize("space", [" ", "\xa0"])
def test_only_the_senders_own_words_stay(kept, body, space):
    written = body.format(own=OWN, asked=ASKED).replace(" ", space)
    assert kept("a.eml", bytes(mail("ann@example.org", written))) == OWN


@pytest.mark.parametrize(
    "html",
    [
        '<div>{own}</div><div class="gmail_quote"><div class="gmail_attr">Bob</div>'
        "<blockquote>{asked}</blockquote></div>",
        "<div>On 2 May 2024, Bob wrote:</div><blockquote>{asked}</blockquote><p>{own}</p>",
        '<p>{own}</p><hr><div id="divRplyFwdMsg"><b>From:</b> Bob<br><b>Sent:</b> Thursday</div><p>{asked}</p>',
    ],
)
def test_html_mail(kept, html):
    assert kept("a.eml", bytes(mail("ann@example.org", html.format(own=OWN, asked=ASKED), "html"))) == OWN


def test_prose_that_looks_like_apparatus_stays(kept):
    body = (
        "Thanks,\nthat helps.\n\nHere is what I wrote:\n- one\n- two\n\nNote: be early.\nPlace: here.\nOn 2 May we go."
    )
    assert kept("a.eml", bytes(mail("ann@example.org", body))) == " ".join(body.split())


def test_charsets_attachments_and_other_endings(kept):
    message = mail("ann@example.org", "Привет, Боб", charset="koi8-r", cte="base64")
    message.add_attachment(mail("bob@example.org", ASKED))
    message.add_attachment(ASKED, filename="note.txt")
    assert kept("a.eml", bytes(message)) == kept("1.", bytes(message)) == "Привет, Боб"


def test_a_thread_counts_for_its_writers_and_not_for_its_folder(folder):
    asked, reply = mail("Bob <Bob@example.org>", ASKED), mail("Ann <ann@example.org>", f"{OWN}\n\n> {ASKED}")
    root = folder({"a/eve/all.mbox": mbox(asked, reply), "b/eve/1.eml": bytes(asked), "b/eve/2.eml": bytes(reply)})
    folder({"list.csv": "author,file\neve,a/eve/all.mbox", "c/Ann Lee/sent.mbox": mbox(reply, reply)})
    for name in ("a", "b", "list.csv", "a/eve/all.mbox"):
        assert by_author(read_corpus(root / name)) == [("bob@example.org", ASKED), ("ann@example.org", OWN)]
    assert read_corpus(root / "c").authors == ["Ann Lee"]
    questioned = read_corpus(root / "a/eve/all.mbox", authored=False)
    assert by_author(questioned) == [(None, ASKED), (None, OWN)]
    assert questioned.texts[0].id == "all.mbox#bob@example.org:1"


def test_an_endless_rule_is_no_trouble(kept):
    assert kept("a.eml", bytes(mail("ann@example.org", OWN + "\n" + "-" * 100_000))).startswith(OWN)


def test_a_bare_forward_is_skipped(reason):
    assert "sender's own" in reason("a.eml", bytes(mail("ann@example.org", f"> {ASKED}")))


@pytest.mark.parametrize(
    "stamp",
    [
        "02/05/2024, 10:15 - ",
        "5/2/24, 9:15\u202fPM - ",
        "[02.05.24, 10:15:07] ",
        "\u200e[5/2/24, 9:15:07 AM] ",
        "2/5/24 9:15 p. m. - ",
        "2024-05-02 10.15 - ",
        "2024/5/2 下午9:15 - ",
        "[10:15, 02/05/2024] ",
        "٢\u200f/٥\u200f/٢٠٢٤، ٩:١٥ م - ",
    ],
)
def test_whatsapp_by_sender(folder, make, stamp):
    entries = [
        "Messages and calls are end-to-end encrypted.",
        "Ann: Plan: meet at 10:15\nand bring a map",
        'Bob changed the subject to "Trip: May"',
        "+44 20 7946 0000: fine <This message was edited>",
        "Ann: <Media omitted>",
        "Ann: IMG-1.jpg (file attached)\nlook",
        "Trip: \u200eBob left",
        "Ann: This message was deleted",
    ]
    chat = "".join(f"{stamp}{entry}\r\n" for entry in entries)
    root = folder({"eve/chat.txt": chat})
    expected = [("Ann", "Plan: meet at 10:15 and bring a map look"), ("+44 20 7946 0000", "fine")]
    assert by_author(read_corpus(root)) == expected
    folder({"export.zip": make.zip({"_chat.txt": chat, "1.jpg": bytes(99)})})
    questioned = read_corpus(root / "export.zip", authored=False)
    assert [(text.id, text.text) for text in questioned.texts] == [(f"_chat.txt#{who}", own) for who, own in expected]


def test_a_diary_is_no_chat(kept):
    diary = "02/05/2024, 10:15 - Went out.\n03/05/2024, 11:00 - Stayed in."
    assert kept("diary.txt", diary) == " ".join(diary.split())
