import pytest

from campaign.server.assets import as_served


@pytest.fixture
def served(settings, tmp_path):
    settings.ASSETS = tmp_path
    (tmp_path / "static").mkdir()

    def serve(name, text):
        (tmp_path / "static" / name).write_bytes(text.encode())
        return as_served(tmp_path / "static" / name).decode()

    return serve


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_script_loses_only_comments_and_indentation(served, end):
    code = 'go("http://a  b", `${x ? `  // y` : ""}`);'
    lines = served("a.js", end.join(["// Why.", "if (x) {", "  // Why again.", f"  {code}", "}"])).splitlines()
    assert lines == ["", "if (x) {", "", code, "}"]


def test_a_stylesheet_takes_in_those_that_it_imports(served):
    served("first.css", '/* Over\n   two lines. */\na :hover {\n  content: "/* − */";\n}\n/* One. */\n')
    whole = served("all.css", '@import "first.css";\nb { top: 0; }')
    assert whole.split("\n") == ["", "a :hover {", 'content: "/* − */";', "}", "", "", "b { top: 0; }"]


def test_a_library_is_served_as_it_came(served, tmp_path):
    (tmp_path / "theirs.js").write_bytes(b"// Their licence.")
    assert as_served(tmp_path / "theirs.js") == b"// Their licence."
