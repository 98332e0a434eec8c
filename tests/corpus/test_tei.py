"""The documents are model-written, in the markup of DraCor, ELTeC and Perseus."""

import json
import random
from pathlib import Path

import pytest

import whowrote
from whowrote.corpus import read_corpus

INPUTS = Path(__file__).parents[1] / "data" / "inputs"
FERRY = "The ferry left at dawn."


def tei(body, author="<author>Mira Vale</author>", profile=""):
    return (
        f'<TEI xmlns="http://www.tei-c.org/ns/1.0" xml:lang="de"><teiHeader><fileDesc><titleStmt><title>T</title>'
        f"{author}</titleStmt></fileDesc>{profile}</teiHeader><text><body>{body}</body></text></TEI>"
    )


PLAY = tei(
    """<div type="prologue"><p>Listen.</p></div>
    <div type="act"><div type="scene"><stage>A quay.</stage>
    <sp who="#nora"><speaker>NORA.</speaker><p>I stay<stage>(sitting)</stage>, Tom.</p></sp>
    <sp who="#tom"><speaker>TOM.</speaker><l>Then stay.</l></sp></div>
    <div type="scene"><sp who="#nora"><speaker>NOR.</speaker><p>I go.</p></sp></div></div>
    <div type="act"><div type="scene"><sp who="#tom #nora"><speaker>BOTH.</speaker><p>We go.</p></sp></div></div>""",
    profile='<person xml:id="nora"><persName>Nora</persName></person><person xml:id="tom"><name>Tom</name></person>',
)


@pytest.mark.parametrize(
    ("name", "expected"),
    [("tei-author-idno", FERRY), ("tei-p4-dtd", FERRY), ("tei-stage", "I will not go until he comes")],
)
def test_samples(name, expected):
    assert [(text.author, text.text) for text in read_corpus(INPUTS / name).texts] == [("Mira Vale", expected)]


@pytest.mark.parametrize(
    ("author", "expected"),
    [
        ('<author ref="viaf:1">Vale, Mira (1812-1870)</author>', "Vale, Mira"),
        ("<author><persName>Мира</persName><persName xml:lang='en'>Mira</persName></author>", "Мира"),
        ("<author>Mira Vale <idno>Q1</idno>, <date>1812</date></author>", "Mira Vale"),
        ("<author>Mira</author><author>Tom</author>", "Mira and Tom"),
        ("<author>Anonymous</author>", None),
    ],
)
def test_authors(folder, author, expected):
    corpus = read_corpus(folder({"ENG18400_Vale.xml": tei("<p>Text</p>", author), "Bob_b.txt": "Text"}))
    assert set(corpus.authors) - {"Bob"} == {expected or "ENG18400"}


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (
            "<p>It <app>\n<rdg>is</rdg>\n<lem>was</lem>\n</app>, or <app><rdg>is</rdg><rdg>be</rdg></app>.</p>",
            "It was, or is.",
        ),
        ("<p>g<subst>\n<del>u</del>\n<add>o</add>\n</subst>ne<note>Ed.</note>home<note>Ed.</note>.</p>", "gone home."),
        ('<s><w>We</w><w>go</w>\n<pc join="left">.</pc></s><s><w>Now</w></s>', "We go. Now"),
        ('<p>gar-<fw>12</fw>\n<pb break="no"/><fw>Title</fw>den</p>', "garden"),
        (
            "<p>As <cit><quote>he says</quote><bibl>Hom. Il. 1.1</bibl></cit></p><div type='notes'>No</div>",
            "As he says",
        ),
        ("<p>&amacr;&lpar;&Agr;&eeacgr;&rpar; <![CDATA[&c;]]></p>", "ā(Αή) &c;"),
        ("<l>mh=nin a)/eide qea\\ *phlhi+a/dew *)axilh=os</l>", "μῆνιν ἄειδε θεὰ Πηληϊάδεω Ἀχιλῆος"),
    ],
)
def test_markup(kept, body, expected):
    assert kept("a.xml", tei(body)) == expected


def test_p4_with_entities_from_elsewhere(kept, reason):
    source = """<?xml version="1.0"?><!DOCTYPE TEI.2 PUBLIC "-//TEI P4//DTD Main DTD Driver File//EN" "tei2.dtd" [
    <!ENTITY % TEI.XML "INCLUDE"><!ENTITY % Prose PUBLIC "-//Library//DTD Prose//EN" "prose.dtd"> %Prose;
    <!ENTITY dash "--">]>
    <TEI.2><teiHeader>&responsibility; &fund.NEH;</teiHeader><text><body><div1>{}</div1><div1>Two</div1></body></text>
    </TEI.2>"""
    assert kept("a.xml", source.format("Caf&eacute;&dash;one")) == "Café--one Two"
    assert "&yogh3;" in reason("a.xml", source.format("ni&yogh3;t"))


def test_the_language_is_the_texts_and_not_the_headers(folder):
    files = {
        "a.xml": tei('<div type="edition" xml:lang="gmh"><l>Ich saz</l></div>'),
        "b.xml": tei(f"<p>{FERRY * 3}</p>"),
    }
    assert [text.language for text in read_corpus(folder(files), authored=False).texts] == ["gmh", "en"]


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        ("act", {"act-1": "I stay, Tom. Then stay. I go.", "act-2": "We go."}),
        ("Scene", {"scene-1": "I stay, Tom. Then stay.", "scene-2": "I go.", "scene-3": "We go."}),
        ("speaker", {"Nora": "I stay, Tom. I go.", "Tom": "Then stay.", "Nora and Tom": "We go."}),
    ],
)
def test_splitting(folder, kind, expected):
    texts = read_corpus(folder({"Vale_play.xml": PLAY, "Vale_note.txt": "Whole."}), split_by=kind).texts
    assert {text.id: text.text for text in texts} == {"Vale_note.txt": "Whole."} | {
        f"Vale_play.xml#{part}": text for part, text in expected.items()
    }
    assert {text.author for text in texts} == {"Vale"} and len({text.work for text in texts}) == 2
    dropped = {part.text: part.reason for text in texts for part in text.dropped}
    assert (dropped["A quay."], dropped["Listen."]) == ("stage direction", f"of no {kind.lower()}")


@pytest.mark.parametrize(
    "body",
    [
        '<div type="textpart" subtype="chapter"><p>One</p></div><div type="textpart" subtype="chapter">Two</div>',
        '<div1 type="book"><p><milestone unit="chapter"/>One<milestone unit="chapter"/>Two</p></div1>',
        '<div1 type="Chapter">One</div1><div1 type="Chapter"><milestone unit="chapter"/>Two</div1>',
    ],
)
def test_chapters(folder, body):
    assert [text.text for text in read_corpus(folder({"a.xml": tei(body)}), split_by="chapter").texts] == ["One", "Two"]


def test_a_file_without_the_division_stays_whole_and_says_what_it_has(folder, caplog):
    (text,) = read_corpus(folder({"a.xml": PLAY}), split_by="chapter").texts
    assert text.text.startswith("Listen.") and "act, prologue, scene, speaker" in caplog.text


@pytest.mark.parametrize("kind", [None, "act", "scene", "speaker"])
def test_each_word_is_kept_or_reported_once(folder, kind):
    choice, words = random.Random(0), []
    tags = ['div type="act"', 'div type="scene"', 'sp who="#a"', 'sp who="#b"', "p", "l", "stage", "note", "speaker"]

    def element(depth):
        words.append(word := f"w{len(words)}")
        tag = choice.choice(tags)
        inner = "".join(element(depth - 1) for _ in range(3 if depth else 0))
        return f"<{tag}>{word} {inner}</{tag.split()[0]}> "

    body = "".join(element(3) for _ in range(6))
    corpus = read_corpus(folder({"a.xml": tei(body)}), split_by=kind)
    dropped = [part for own in (*(text.dropped for text in corpus.texts), *corpus.emptied.values()) for part in own]
    found = " ".join(part.text for part in (*corpus.texts, *dropped)).split()
    assert sorted(found) == sorted([*words, "T", "Mira", "Vale"])


def test_commands_and_functions_split(folder, run):
    root = folder({"play.xml": PLAY})
    listed = json.loads(run("read", root, "--split-by", "speaker", "--format", "json").stdout)
    assert [text["metadata"]["speaker"] for text in listed["texts"]] == ["Nora", "Tom", "Nora and Tom"]
    assert "Nora and Tom" in str(whowrote.stats(root, by="speaker", split_by="speaker"))


def test_every_command_that_decodes_texts_can_split_them():
    from typer.main import get_command

    from whowrote.cli import app

    commands, reading = [get_command(app)], 0
    for command in commands:
        commands += getattr(command, "commands", {}).values()
        names = {parameter.name for parameter in command.params}
        assert ("encoding" in names) == ("split_by" in names), command.name
        reading += "encoding" in names
    assert reading > 10
