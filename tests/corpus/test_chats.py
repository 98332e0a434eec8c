"""Chats as apps export them. All sample texts are model-written."""

import json
import random
from datetime import datetime, timedelta

import pytest

from whowrote.corpus import Dropped, read_corpus

MONTHS = ["janv.", "mars", "août", "Jun", "दिस॰", "мая"]
STAMPS = [
    "{t.day}/{t.month}/{t:%y}, {t:%H:%M} - ",
    "{t.month}/{t.day}/{t:%y}, {t:%I:%M}\u202f{half} - ",
    "[{t:%d.%m.%y, %H:%M:%S}] ",
    "[{t.year}/{t.month}/{t.day} {t:%H:%M:%S}] ",
    "{t:%d.%m.%y} г., {t.hour}:{t:%M} ч. - ",
    "{t.day} {month} {t.year}, {t:%H:%M} - ",
    "{t.year}. {t.month}. {t.day}. {korean} {t:%I:%M} - ",
    "{t.year}年{t.month}月{t.day}日 {t:%H:%M} - ",
    "{t.day}.{t.month}.{t.year} klo {t:%H.%M} - ",
    "{t:%Y-%m-%d}, {t.hour} h {t:%M} – ",
    "{t:%d/%m/%Y %H:%M:%S}: ",
    "{t:%Y-%m-%d %H:%M} ",
    "[{t:%H:%M}] ",
    "({t:%I:%M:%S} {half}) ",
]
NAMES = [
    "Ann", "Ann Lee", "Ann from the gym", 'Robert "Bob" Ray', "“Mum”", "O'Neil - work", "+44 20 7946 0000", "李明",
    "Bob :)", "❤️", "Dr. J. [old]", 'Tom 6" Hale', "The Honourable Alexandra Featherstonehaugh of the Ramblers' Club",
]  # fmt: skip
PROSE = [
    "From: Oban", "To: Craignure", "Thanks", "This message is confidential.", "Plan: meet at 10:15", "<sigh>",
    "Here is what you will do on 4 March 2024 at 10:30:", "10:30 - Bob: the keys", "see notes.txt (the new one)",
    "On 4 March 2024, 10:30 - listen: come alone", "it was <not my fault>", ">_<", "he changed the subject: again",
    "https://example.org/a:b", "-- ", "Sent from my iPhone", "the image omitted nothing",
]  # fmt: skip
PLACEHOLDERS = [
    "<Media omitted>",
    "<Без медиафайлов>",
    "<미디어 파일 제외됨>",
    "\u200eimage absente",
    "a.opus (Datei angehängt)",
]
NOTICES = ['{} changed the subject to "Trip: May"', "{} hat den Gruppennamen zu „Rom: Mai“ geändert", "{} left"]


def by_author(corpus):
    return {text.author: text.text for text in corpus.texts}


@pytest.mark.parametrize("stamp", STAMPS)
def test_any_sender_keeps_any_prose_and_nothing_else(folder, stamp):
    choice = random.Random(stamp)
    for _ in range(25):
        senders, own, lines, time = choice.sample(NAMES, 3), {}, [], datetime(2024, 1, 1)
        for _ in range(20):
            time += timedelta(minutes=choice.randrange(20_000))
            half, korean = choice.choice(["AM", "p. m."]), choice.choice(["오전", "오후"])
            opening, sender = (
                stamp.format(t=time, month=choice.choice(MONTHS), half=half, korean=korean),
                choice.choice(senders),
            )
            if (kind := choice.random()) < 0.1:
                lines.append(opening + choice.choice(NOTICES).format(sender))
            elif kind < 0.2:
                lines.append(f"{opening}{sender}: {choice.choice(PLACEHOLDERS)}")
            else:
                words = "\n".join(choice.choices(PROSE, k=choice.randint(1, 3)))
                own[sender] = " ".join(f"{own.get(sender, '')} {words}".split())
                extra = choice.choice(["", "", " <This message was edited>", "\n[10:15, 2/5/2024] Eve: not mine"])
                lines.append(f"{opening}{sender}: {words}{extra}")
        chat = choice.choice(["\n", "\r\n"]).join(lines)
        assert by_author(read_corpus(folder({"chat.txt": chat}), language="en")) == own, chat


def test_names_with_a_colon_and_irc(folder):
    chat = "".join(f"2/5/24, 10:1{n} - Work: Ann: {n}\n2/5/24, 10:1{n} - Bob: yes\n" for n in range(5))
    assert by_author(read_corpus(folder({"chat.txt": chat}))) == {
        "Work: Ann": "0 1 2 3 4",
        "Bob": "yes yes yes yes yes",
    }
    chat = "[10:15] <@ann> bob: hello\n[10:16] <bob> hi\n[10:17] * ann waves"
    assert by_author(read_corpus(folder({"chat.txt": chat}))) == {"ann": "bob: hello", "bob": "hi"}


@pytest.mark.parametrize(
    "layout",
    [
        "{name}, [04.03.2024 10:3{n}]\n{text}\n",
        "[{name}] [오후 3:0{n}] {text}",
        "2024. 3. 4. 오후 3:0{n}, {name} : {text}",
        "Mar 4, 2024 at 3:0{n} PM, {name} : {text}",
    ],
)
def test_a_name_before_the_stamp_or_behind_a_comma(folder, layout):
    said = [("Ann Lee", "Plan: the ferry"), ("김철수", "Yes\nat 10:30"), ("Ann Lee", "Good")]
    chat = "\n".join(layout.format(name=name, n=n, text=text) for n, (name, text) in enumerate(said))
    assert by_author(read_corpus(folder({"a.txt": chat}))) == {
        "Ann Lee": "Plan: the ferry Good",
        "김철수": "Yes at 10:30",
    }


def test_no_line_of_a_chat_goes_without_a_sign(folder):
    lines = [
        "Exhibit 4",
        "4/3/24, 10:31 - Ann: Listen.\n5/3/24, 09:00 - you bring the bag\nand come alone",
        "4/3/24, 10:32 - Bob: No.\n4/3/24, 10:33 - Bob left\n4/3/24, 10:34 - Ann: Oh.",
    ]
    ann, bob = read_corpus(folder({"a.txt": "\n".join(lines)})).texts
    assert ann.text == "Listen. 5/3/24, 09:00 - you bring the bag and come alone Oh."
    assert (*ann.dropped, *bob.dropped) == (Dropped("notice", "Exhibit 4"), Dropped("notice", "Bob left"))


def test_exports_from_two_phones_in_one_file(folder):
    chat = "2/5/24, 10:15 - Ann: a\n2/5/24, 10:16 - Bob: b\n[03.05.24, 10:15:07] Ann: c\n[03.05.24, 10:15:09] Cy: d"
    assert by_author(read_corpus(folder({"chat.txt": chat}))) == {"Ann": "a c", "Bob": "b", "Cy": "d"}


@pytest.mark.parametrize(
    "text",
    [
        "3 May 2024, 10:15 - I went out and saw this: a bird.\n4 May 2024, 11:00 - All day I had one thought: rain.",
        "Smith, [1999 at 10.15]\nSays this.\nJones, [2001 at 12.20]\nSays that.",
        "10:15 - Welcome: the mayor\n11:00 - Lunch: soup",
        "3 May 2024, 10:15 - Weather: fine.\n4 May 2024, 11:00 - Stayed in.\n5 May 2024, 11:00 - Went out.",
    ],
)
def test_diaries_and_programmes_are_no_chats(kept, text):
    assert kept("a.txt", text) == " ".join(text.split())


def sent(name, account, text, **more):
    return {
        "id": 1,
        "type": "message",
        "date": "2024-05-02T10:15:00",
        "from": name,
        "from_id": account,
        "text": text,
    } | more


@pytest.mark.parametrize("wrap", [lambda chat: chat, lambda chat: {"about": "", "chats": {"list": [chat]}}])
def test_telegram_json(folder, wrap):
    messages = [
        {"id": 0, "type": "service", "actor": "Ann", "action": "create_group", "text": ""},
        sent("Ann", "user1", ["It is ", {"type": "bold", "text": "very"}, " far."]),
        sent("Ann", "user1", "Another's words.", forwarded_from=None),
        sent("Ann", "user1", "", photo="photos/1.jpg"),
        sent("Bob", "user2", [{"type": "blockquote", "text": "very far"}, "Not so."]),
        sent("Bob", "user3", "A namesake."),
        sent(None, "user4", "Gone."),
    ]
    export = json.dumps(wrap({"name": "Trip", "type": "private_group", "id": 7, "messages": messages}))
    corpus = read_corpus(folder({"result.json": export, "photos/1.jpg": bytes(range(256))}))
    assert by_author(corpus) == {
        "Ann": "It is very far.",
        "Bob (user2)": "Not so.",
        "Bob (user3)": "A namesake.",
        "user4": "Gone.",
    }
    assert corpus.texts[0].dropped == (Dropped("forwarded", "Another's words."),)
    assert corpus.unread_authors == []


def test_telegram_html(folder):
    message = '<div class="message default clearfix"><div class="body"><div class="date">10:15</div>{}</div></div>'
    name, text = '<div class="from_name">\n{}\n</div>', '<div class="text">{}</div>'
    bodies = [
        name.format("Ann") + text.format("One<br>two"),
        text.format("three"),
        name.format("Bob") + f'<div class="forwarded body">{name.format("Eve")}{text.format("Not his")}</div>',
        text.format("<blockquote>One</blockquote>four"),
    ]
    page = f'<div class="history">{"".join(map(message.format, bodies))}</div>'
    assert by_author(read_corpus(folder({"messages.html": page}))) == {"Ann": "One two three", "Bob": "four"}


def test_android_sms_backup(folder):
    backup = """<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>
    <smses count="7">
    <sms address="+447700900001" type="1" body="On my way &#55357;&#56832;&#10;Soon&#0;" contact_name="Ann" />
    <sms address="07700 900001" type="2" body="Good &amp; ready" contact_name="Ann" />
    <sms address="07700900001" type="1" body="Liked “Good &amp; ready”" contact_name="(Unknown)" />
    <sms address="+447700900002" type="1" body="Who is this?" contact_name="(Unknown)" />
    <mms address="+447700900001~+447700900002" msg_box="1" contact_name="Ann, +447700900002">
    <parts><part ct="application/smil" text="&lt;smil/&gt;" /><part ct="image/png" text="null" data="{}" />
    <part ct="text/plain" text="Look" /></parts>
    <addrs><addr address="+447700900002" type="151" /><addr address="07700900001" type="137" /></addrs></mms>
    </smses>""".format("A" * 11_000_000)
    assert by_author(read_corpus(folder({"sms-2024.xml": backup}))) == {
        "Ann": "On my way 😀 Soon Look",
        "owner of sms-2024": "Good & ready",
        "+447700900002": "Who is this?",
    }
