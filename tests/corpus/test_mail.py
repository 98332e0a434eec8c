"""Mail as programs write it, around prose that looks like their marks. All sample texts are model-written."""

import gzip
import random
import textwrap
from email.message import EmailMessage
from html import escape
from pathlib import Path

import pytest

from whowrote.corpus import read_corpus

OUTLOOK = Path(__file__).parents[1] / "data" / "outlook"
OWN, ASKED = "Yes, I will come to the café.", "Will you join us on Friday?"
PROSE = [
    "Here is what you will do on 4 March 2024 at 10:30:",
    "On 4 March 2024 at 10:30 I wrote:",
    "On 3 May 2020 my landlord wrote:",
    "On 12/03/2021 at 9:15 you wrote to bob@example.org and said:",
    "Before 5.6.2024, 18:00, send it all to Tom <tom@example.org>:",
    "Am 4. März 2024 um 10:30 schrieb ich:",
    "This is what the bank wrote:",
    "From: Oban\nTo: Craignure",
    "From: Oban\nTo: Craignure\nDate: 4 March 2024, 10:30",
    "From: a friend\nSubject: your dog",
    "Contact: bob@example.org\nWhen: 4 March 2024 10:30\nWhere: the station",
    "From Monday at 10:30 we meet\nNote: be early\nPlace: here",
    "From now on you will do as I say.",
    "Thanks",
    "Thanks for nothing.",
    "Thanks\nbut no thanks, not this time",
    "Best\nof all is that nobody saw it.",
    "Regards are not what I send you.",
    "This message is strictly confidential, so listen.",
    "This email is confidential and you are its only reader.",
    "DISCLAIMER: none of this was my idea.",
    "I sent this confidential file in error, so please notify the sender at the bank.",
    "Sent from my sister's phone because mine is broken.",
    "--\nThat was the first thing, and here is the second.",
    "---- My original plan ----",
    "______________________________\nSign on the line above.",
    "| day | cost |\n| one | ten |",
    "Call him on:\nTom Hale\n+44 20 7946 0000",
    "The share was\n> 5 per cent in most towns.",
    ">:( not fair",
    "The ferry left at dawn, and nobody on the quay saw it go or thought of asking where it was bound that day.",
]
HEADERS = "From: Bob Ray <bob@example.org>\nSent: Thursday, May 2, 2024 10:00 AM\nTo: Ann Lee\nSubject: Friday\n"
ATTRIBUTIONS = [
    "On Thu, May 2, 2024 at 10:00\u202fAM Bob Ray <bob@example.org> wrote:",
    "On Thu, May 2, 2024 at 10:00 AM Robert Alexander Ray-Whittington <\nbob@example.org> wrote:",
    "On Thursday, May 2, 2024, 10:00:07 AM GMT+1, bob ray <bob@example.org>\nwrote:",
    "On 5/2/24 10:00, Bob Ray wrote:",
    "On Thu, 02 May 2024 10:00:11 +0100 Bob Ray <bob@example.org> wrote",
    "Am Do., 2. Mai 2024 um 10:00 Uhr schrieb Bob Ray <bob@example.org>:",
    "Le jeu. 2 mai 2024 à 10:00, Bob Ray <bob@example.org> a écrit :",
    "El jue, 2 may 2024 a las 10:00, Bob Ray (<bob@example.org>) escribió:",
    "Op 2 mei 2024 om 10:00 heeft Bob van Dam <bob@example.org> het volgende geschreven:",
    "W dniu 2.05.2024 o 10:00, Bob Ray pisze:",
    "чт, 2 мая 2024 г. в 10:00, Боб <bob@example.org>:",
    "2024-05-02 10:00 GMT+01:00 Bob Ray <bob@example.org>:",
    "Bob Ray <bob@example.org> writes:",
    "Bob Ray <bob@example.org> 于2024年5月2日周四 10:00写道：",
]
UNMARKED = [
    *ATTRIBUTIONS,
    HEADERS,
    "________________________________\n" + HEADERS,
    "-----Original Message-----\n" + HEADERS,
    "---------- Forwarded message ---------\nFrom: Bob Ray <bob@example.org>\nDate: Thu, 2 May 2024\n",
    "Von: Bob Ray\nGesendet: Donnerstag, 2. Mai 2024 10:00\nAn: Ann Lee\nBetreff: Freitag\n",
    "De : Bob Ray\nEnvoyé : jeudi 2 mai 2024 10:00\nÀ : Ann Lee\nObjet : Vendredi\n",
    "Saatja: Bob <bob@example.org>\nSaadetud: 2. mai 2024 10:00\nAdressaat: Ann <ann@example.org>\nTeema: Reede\n",
    "Bob Ray\n05/02/2024 10:00 AM\nTo: Ann Lee\ncc:\nSubject: Friday\n",
]
CLOSINGS = [
    "",
    "-- \nAnn Lee, who walks.\nhttps://example.org",
    "Kind regards,\nAnn Lee\nHead of Sales | Example Ltd\nTel +44 20 7946 0000",
    "Sent from my iPhone",
    "Get Outlook for Android<https://example.org/app>",
    "Ann Lee\nann@example.org\n\nThis e-mail and any attachments are confidential. If you are not the intended\n"
    "recipient, please notify the sender.",
    "_______________________________________________\nWalkers mailing list\nhttps://example.org/mailman/listinfo/walkers",
]
HTML_QUOTATIONS = [
    '<div class="gmail_quote"><div class="gmail_attr">Bob:</div>'
    '<blockquote class="gmail_quote">{0}</blockquote>{1}</div>',
    '<div class="moz-cite-prefix">On 5/2/24 10:00, Bob wrote:<br></div><blockquote type="cite">{0}</blockquote>{1}',
    '<div><blockquote type="cite"><div>On 2 May 2024, Bob wrote:</div>'
    "<blockquote>{0}</blockquote>{0}</blockquote></div>{1}",
    '<div>Begin forwarded message:</div><br><blockquote type="cite">{0}</blockquote>{1}',
    '{1}<div class="yahoo_quoted"><div>Bob</div>{0}</div>',
    '{1}<div class="gmail_signature">Ann, who walks.</div><hr><div id="divRplyFwdMsg">Kust: Bob</div><div>{0}</div>',
]


def mail(body, subtype="plain", sender="Ann Lee <ann@example.org>", headers=(), **options):
    message = EmailMessage()
    for name, value in {"From": sender, "To": "bob@example.org", "Subject": "Re: Friday", **dict(headers)}.items():
        message[name] = value
    message.set_content(body, subtype=subtype, **options)
    return message


def prose(choice, stock=PROSE):
    return "\n\n".join(choice.choices(stock, k=choice.randint(1, 4)))


def marked(text):
    return textwrap.indent(text, "> ", lambda _: True)


def check(folder, cases):
    """Each case is a mail and the sender's own words. All that is not kept must be accounted for."""
    root = folder({f"{number:04}.eml": bytes(message) for number, (message, _) in enumerate(cases)})
    corpus = read_corpus(root, language="en")
    assert not corpus.skipped
    for text, (message, own) in zip(corpus.texts, cases, strict=True):
        assert text.text == " ".join(own.split()), message.get_content()
        assert (ASKED in message.get_content()) == any(ASKED in part.text for part in text.dropped)


def test_prose_stays_and_what_programs_quote_goes(folder):
    choice, cases = random.Random(0), []
    for _ in range(600):
        above, below, other = prose(choice), prose(choice), f"{ASKED}\n\n{prose(choice)}"
        closing, said = choice.choice(CLOSINGS), choice.choice(ATTRIBUTIONS)
        body, own = choice.choice(
            [
                (f"{above}\n\n{OWN}\n\n{closing}", f"{above} {OWN}"),
                (f"{above}\n\n{OWN}\n\n{closing}\n\n{choice.choice(UNMARKED)}\n\n{other}", f"{above} {OWN}"),
                (f"{above}\n\n{said}\n{marked(other)}\n\n{below}\n\n{OWN}\n\n{closing}", f"{above} {below} {OWN}"),
                (f"{said}\n\n{marked(other)}\n\n{above}\n\n{OWN}\n\n> {ASKED}\n\n{below}", f"{above} {OWN} {below}"),
            ]
        )
        cases.append((mail(body, cte=choice.choice(["8bit", "base64", "quoted-printable"])), own))
    check(folder, cases)


def test_the_same_in_html(folder):
    def html(text):
        return "".join(f"<div>{escape(line) or '<br>'}</div>" for line in text.split("\n")) + "<div><br></div>"

    choice, cases = random.Random(1), []
    unwrapped = [text for text in PROSE if "\n> " not in text]
    for _ in range(200):
        above, below = (f"{prose(choice, unwrapped)}\n\n{OWN}" for _ in range(2))
        other = f"{ASKED}\n{prose(choice)}"
        body = html(above) + choice.choice(HTML_QUOTATIONS).format(html(other), html(below))
        cases.append((mail(body, "html"), f"{above} {below}"))
    check(folder, cases)


@pytest.mark.parametrize(
    ("body", "own"),
    [
        ("{0}\n\nThanks,\nAnn\n\nP.S. Bring boots.", "{0} P.S. Bring boots."),
        ("{0}\n\nThanks\nTom\nfor all that you did.", "{0} Thanks Tom for all that you did."),
        ("{0}  \n  \n--   \nAnn, who walks.  ", "{0}"),
        ("I agree with all that you say here\n> {1}\n{0}", "I agree with all that you say here {0}"),
        ("{0}\n\nCheers,\nann", "{0}"),
        ("{0}\n\n--\nAnn Lee\nExample Ltd.", "{0}"),
        ("Bob wrote:\n| {1}\n\n{0}", "{0}"),
        ("Bob Ray wrote:\n\n{1}", None),
        (
            "{0} [cid:image001.png@01D] Write to bob@example.org<mailto:bob@example.org>.",
            "{0} Write to bob@example.org.",
        ),
        ("{0}\n\n>From here on it is steep.", "{0} From here on it is steep."),
        (
            "As you put it so well on 2 May 2024 at 10:00:\n> {1}\n{0}",
            "As you put it so well on 2 May 2024 at 10:00: {0}",
        ),
    ],
)
def test_edges_of_the_senders_words(kept, reason, body, own):
    message = bytes(mail(body.format(OWN, ASKED)))
    if own:
        assert kept("a.eml", message) == own.format(OWN)
    else:
        assert reason("a.eml", message) == "has no words of its sender's own (left out: 9 words, quoted)"


def test_long_lists_and_tables_are_no_trouble(kept):
    body = "".join(f"Item {number}: {'b' * 250}\n" for number in range(1000)) + "| a\n" * 20_000
    assert kept("a.eml", bytes(mail(body))) == " ".join(body.split())


def test_bodies_in_several_forms(kept):
    message = mail(f"{OWN}\n\n{ASKED}")
    message.add_alternative(f"<p>{OWN}</p><blockquote>{ASKED}</blockquote>", subtype="html")
    empty = mail(" ")
    empty.add_alternative(f'<blockquote style="margin: 0 0 0 40px; border: none">{OWN}</blockquote>', subtype="html")
    flowed = mail("Yes, I will co \nme to the café.", cte="8bit", params={"format": "Flowed", "delsp": "Yes"})
    assert [kept("a.eml", bytes(own)) for own in (message, empty, flowed)] == [OWN] * 3


@pytest.mark.parametrize(
    ("sender", "headers", "author"),
    [
        ("'Ann Lee' via Walkers <list@example.org>", {"X-Original-Sender": "ann@example.org"}, "ann@example.org"),
        (
            "Ann Lee via Walkers <list@example.org>",
            {"Reply-To": "list@example.org", "Cc": "bob@example.org, Ann Lee <ann@example.org>"},
            "ann@example.org",
        ),
        ("Ann Lee via Walkers <list@example.org>", {"Reply-To": "Walkers <all@example.org>"}, "Ann Lee"),
        (
            "Ann über Wanderer <list@example.org>",
            {"List-Post": "<mailto:list@example.org>", "Reply-To": "Ann <ann@example.org>"},
            "ann@example.org",
        ),
        ('"Ann via groups.io" <ann=example.org@groups.io>', {}, "ann@example.org"),
        ("Ann <ann@example.org.INVALID>", {}, "ann@example.org"),
        ("Ann <ann@example.org>", {"Reply-To": "bob@example.org"}, "ann@example.org"),
        ('"Lee, Zoë" <Zoe@example.org>', {}, "zoe@example.org"),
    ],
)
def test_who_sent_it(folder, sender, headers, author):
    assert read_corpus(folder({"a.eml": bytes(mail(OWN, sender=sender, headers=headers))})).authors == [author]


@pytest.mark.parametrize(
    "save", [str.encode, lambda text: text.encode("utf-16"), lambda text: gzip.compress(text.encode())]
)
def test_a_list_archive_however_it_is_saved(folder, save):
    archive = (OUTLOOK.parent / "inputs" / "mail-pipermail-txt" / "2019-June.txt").read_text()
    archive += "\nFrom x  Mon Jun  3 11:00:00 2019\nDate: today\nSubject: Ferry\n\nNobody's.\n"
    corpus = read_corpus(folder({"June.txt": save(archive.replace("\n", "\r\n"))}))
    assert corpus.authors == ["mira@example.org", "tom@example.org"]
    assert [(entry.id, entry.reason[:21]) for entry in corpus.skipped] == [("June.txt#3", 'has no "From" header;')]


def test_outlook(folder, reason):
    corpus = read_corpus(OUTLOOK)
    assert [(text.author, text.text) for text in corpus.texts] == [
        ("zoe@example.org", "Да, я приду."),
        ("ann@example.org", OWN),
    ]
    assert corpus.texts[1].metadata["date"] == "Thu, 02 May 2024 10:00:00 +0000"
    assert "not a readable Outlook message" in reason("cut.msg", (OUTLOOK / "sent.msg").read_bytes()[:700])


def test_outlooks_plain_text(folder):
    (text,) = read_corpus(folder({"a.txt": f"From:\tLee, Ann\nSent:\t2 May 2024 10:00\nTo:\tBob\n\n{OWN}"})).texts
    assert (text.author, text.text) == ("Lee, Ann", OWN)


def test_damaged_outlook_files_never_stop_the_run(folder):
    choice, files = random.Random(0), {"good.txt": OWN}
    for number in range(300):
        data = bytearray((OUTLOOK / choice.choice(["sent.msg", "received.msg"])).read_bytes())
        for _ in range(20):
            data[choice.randrange(8, len(data))] = choice.randrange(256)
        files[f"{number}.msg"] = bytes(data)
    corpus = read_corpus(folder(files), authored=False)
    assert len(corpus.texts) + len(corpus.skipped) == len(files)


def mailbox(*messages):
    return "".join(f"From x Mon Mar  4 10:00:00 2024\nSubject: Walk\n{message}\n\n" for message in messages)


def test_messages_that_share_an_id_count_once_only_if_they_are_the_same(folder):
    said = [("ann", "One."), ("bob", "Two."), ("ann", "Three."), ("ann", "One.")]
    box = mailbox(*(f"From: {name}@example.org\nMessage-ID: <1@localhost>\n\n{text}" for name, text in said))
    assert [text.text for text in read_corpus(folder({"a.mbox": box})).texts] == ["One.", "Two.", "Three."]


@pytest.mark.parametrize(
    "rest", ["<dmarc-noreply@example.org>", "<no-reply@example.org>", "<w@example.org>\nList-Id: W <w.example.org>"]
)
def test_writers_behind_one_address_stay_apart(folder, rest):
    box = mailbox(f"From: Ann Lee {rest}\n\nOne.", f"From: Bob Ray {rest}\n\nTwo.")
    assert read_corpus(folder({"a.mbox": box})).authors == ["Ann Lee", "Bob Ray"]


def test_a_mailbox_that_lost_its_first_line_keeps_all_its_senders(folder):
    box = mailbox("From: ann@example.org\n\nOne.", "From: bob@example.org\n\nTwo.").partition("\n")[2]
    assert read_corpus(folder({"a.mbox": box})).authors == ["ann@example.org", "bob@example.org"]


def test_a_body_without_its_boundaries_is_skipped_with_that_reason(folder):
    broken = "From: ann@example.org\nContent-Type: multipart/mixed; boundary=b\n\nMy words."
    [entry] = read_corpus(folder({"a.eml": broken, "Bob_1.txt": "Two."})).skipped
    assert "boundaries" in entry.reason
