"""The language server, as an editor meets it."""

import json
import signal
import subprocess

from project import BROKEN, CLEAN, PROGRAM, ProjectTest


def at(line, character):
    return {"line": line, "character": character}


EVERYTHING = {"start": at(0, 0), "end": at(1000, 0)}


class EditorTest(ProjectTest):
    def setUp(self):
        super().setUp()
        signal.alarm(60)
        self.addCleanup(signal.alarm, 0)
        self.server = self.enterContext(subprocess.Popen([PROGRAM, "lsp"], stdin=-1, stdout=-1, cwd=self.folder))

    def send_bytes(self, body):
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def notify(self, method, **parameters):
        self.send_bytes(json.dumps({"jsonrpc": "2.0", "method": method, "params": parameters}).encode())

    def receive(self, wanted):
        while True:
            length = int(self.server.stdout.readline().removeprefix(b"Content-Length: "))
            self.assertEqual(self.server.stdout.readline(), b"\r\n")
            message = json.loads(self.server.stdout.read(length))
            if wanted(message):
                return message

    def request(self, method, **parameters):
        self.send_bytes(json.dumps({"jsonrpc": "2.0", "id": "x", "method": method, "params": parameters}).encode())
        return self.receive(lambda message: message.get("id") == "x")

    def diagnostics(self):
        return self.receive(lambda m: m.get("method") == "textDocument/publishDiagnostics")["params"]["diagnostics"]

    def open(self, name, text=None):
        path = self.folder / name
        self.uri = path.as_uri()
        self.request("initialize", capabilities={})
        text = path.read_text() if text is None else text
        self.notify("textDocument/didOpen", textDocument={"uri": self.uri, "version": 1, "text": text})
        return self.diagnostics()

    def retype(self, text, version=2):
        document = {"uri": self.uri, "version": version}
        self.notify("textDocument/didChange", textDocument=document, contentChanges=[{"text": text}])

    def ask(self, feature, **parameters):
        return self.request("textDocument/" + feature, textDocument={"uri": self.uri}, **parameters)["result"]


class Protocol(EditorTest):
    def test_an_orderly_end(self):
        self.assertEqual(self.request("shutdown")["error"]["code"], -32002)
        self.assertTrue(self.request("initialize")["result"]["capabilities"]["hoverProvider"])
        self.assertIsNone(self.request("shutdown")["result"])
        self.notify("exit")
        self.assertEqual(self.server.wait(), 0)

    def test_exit_without_shutdown(self):
        self.notify("exit")
        self.assertEqual(self.server.wait(), 1)

    def test_malformed_messages_are_survived(self):
        self.open("a.hql", CLEAN)
        self.server.stdin.write(b"Content-Length: many\r\n\r\nnoise")
        for body, code in [(b"{", -32700), (b"\xff", -32700), (b"[" * 100000 + b"]" * 100000, -32600)]:
            self.send_bytes(body)
            self.assertEqual(self.receive(lambda message: "error" in message)["error"]["code"], code)
        self.notify("textDocument/didChange", textDocument=3)
        self.assertEqual(self.request("textDocument/hover", position=[])["error"]["code"], -32602)
        self.assertEqual(self.request("textDocument/rename")["error"]["code"], -32601)
        self.assertIn("Plan", self.ask("hover", position=at(0, 1))["contents"]["value"])


class Features(EditorTest):
    def test_edits_and_positions_count_utf16(self):
        self.write("hive-advisor.toml", "")
        self.write("t.hql", "CREATE TABLE t (name string);")
        (found,) = self.open("a b.hql", "-- 日本語\r\n-- 한국어\rSELECT 1;\nSELECT '😀', nmae FROM t;")
        self.assertEqual(found["range"], {"start": at(3, 13), "end": at(3, 17)})
        edit = {"range": found["range"], "text": "name"}
        self.notify("textDocument/didChange", textDocument={"uri": self.uri, "version": 2}, contentChanges=[edit])
        self.assertEqual(self.diagnostics(), [])

    def test_a_position_out_of_range_is_the_nearest_one(self):
        self.assertEqual(self.open("a.hql", "SELECT 1;\nSELECT 2;"), [])
        edit = {"range": {"start": at(-1, -1e81), "end": at(0, 1e81)}, "text": "SELECT (;"}
        self.notify("textDocument/didChange", textDocument={"uri": self.uri, "version": 1e81}, contentChanges=[edit])
        published = self.receive(lambda message: message.get("method") == "textDocument/publishDiagnostics")["params"]
        self.assertEqual(published["version"], 2**31 - 1)
        (unclosed_bracket,) = published["diagnostics"]
        self.assertEqual(unclosed_bracket["range"]["start"], at(0, 7))

    def test_closing_clears_diagnostics(self):
        self.assertEqual(self.open("a.hql", BROKEN)[0]["code"], "syntax-error")
        self.notify("textDocument/didClose", textDocument={"uri": self.uri})
        self.assertEqual(self.diagnostics(), [])

    def test_quick_fix_and_fix_all(self):
        self.example("small-files")
        self.open("load_clicks.hql")
        for kind in ["quickfix", "source.fixAll"]:
            actions = self.ask("codeAction", range=EVERYTHING, context={"only": [kind]})
            self.assertTrue(all(action["kind"].startswith(kind) for action in actions))
            self.assertIn("CLUSTER BY part", actions[0]["edit"]["changes"][self.uri][0]["newText"])

    def test_hover_and_hints(self):
        self.example("map-join")
        self.open("join_orc.hql")
        table = self.ask("hover", position=at(4, 8))["contents"]["value"]
        for fact in ["shop.items_orc", "65,454", "tables.txt"]:
            self.assertIn(fact, table)
        self.assertIn("Reducer 2", self.ask("hover", position=at(2, 1))["contents"]["value"])
        (hint,) = self.ask("inlayHint", range=EVERYTHING)
        self.assertEqual((hint["label"], hint["position"]["line"]), ("shuffle join", 4))

    def test_go_to_the_ddl(self):
        self.example("parallel-stages")
        self.open("three_scans.hql")
        target = self.ask("definition", position=at(1, 25))
        self.assertEqual((target["uri"], target["range"]["start"]["line"]), ((self.folder / "tables.hql").as_uri(), 2))

    def test_references_to_a_table_and_to_a_column(self):
        self.write("hive-advisor.toml", "")
        ddl = self.write("t.hql", "CREATE TABLE t (a int, b int);")
        other = self.write("b.hql", "SELECT 1;\nINSERT INTO u SELECT b FROM t;")
        host = self.write("c.sh", 'hive -e "SELECT a FROM t"')
        self.open("a.hql", "SELECT a FROM t;")

        def places(character, **context):
            found = self.ask("references", position=at(0, character), context=context)
            return [(each["uri"], each["range"]["start"]) for each in found]

        uses = [(self.uri, at(0, 14)), (other.as_uri(), at(1, 28)), (host.as_uri(), at(0, 23))]
        self.assertEqual(places(14, includeDeclaration=False), uses)
        self.assertEqual(places(14, includeDeclaration=True), [*uses, (ddl.as_uri(), at(0, 13))])
        self.assertEqual(places(7), [(self.uri, at(0, 0)), (host.as_uri(), at(0, 9))])

    def test_a_fix_in_a_shell_script_is_escaped(self):
        (found,) = self.open("a.sh", 'set -e\nhive -e "SELECT date FROM t"')
        self.assertEqual(found["range"], {"start": at(1, 16), "end": at(1, 20)})
        (action,) = self.ask("codeAction", range=EVERYTHING, context={"only": ["quickfix"]})
        self.assertIn("\\`", action["edit"]["changes"][self.uri][0]["newText"])

    def test_changed_files_are_noticed_untold(self):
        self.example("map-join")
        self.assertIn("missed-map-join", [found["code"] for found in self.open("join_orc.hql")])
        self.write("tables.txt", (self.folder / "tables.txt").read_text().replace("18850752", "1885075"))
        self.assertNotIn("missed-map-join", [found["code"] for found in self.diagnostics()])
        self.write("hive-advisor.toml", "engnie = 'tez'")
        self.assertIn("did you mean 'engine'", self.diagnostics()[0]["message"])


class Typing(EditorTest):
    def setUp(self):
        super().setUp()
        self.write("hive-advisor.toml", "")
        self.write("ddl.hql", "CREATE TABLE orders (id bigint, `date` string);\nCREATE TABLE crm.users (name string);")
        self.open("a.hql", "")

    def at_bar(self, feature, text):
        self.retype(text.replace("|", ""))
        return self.ask(feature, position=at(0, text.index("|")))

    def offers(self, text, kind):
        return [item["textEdit"]["newText"] for item in self.at_bar("completion", text) if item["kind"] == kind]

    def test_columns_are_those_in_scope(self):
        for text, columns in {
            "SELECT o.| FROM orders o JOIN crm.users u": ["id", "`date`"],
            "SELECT `da|` FROM orders": ["id", "date"],
            "WITH r AS (SELECT id FROM orders) SELECT CASE WHEN r.| FROM r": ["id"],
            "WITH r AS (SELECT id FROM orders) SELECT cast(| FROM r GROUP BY": ["id"],
            "WITH r AS (SELECT id FROM orders), s AS (SELECT | FROM r)": ["id"],
            "SELECT FROM crm.users u JOIN (SELECT 1 AS name, 2 AS n) v ON |": ["u.name", "v.name", "n"],
            "SELECT id FROM orders UNION ALL SELECT | FROM crm.users": ["name"],
            "SELECT 1 FROM crm.users u WHERE EXISTS (SELECT 1 FROM orders WHERE id = u.|": ["name"],
            "SELECT name, count(*) n FROM crm.users GROUP BY name ORDER BY |": ["name", "n"],
            "SELECT name, count(*) n FROM crm.users WHERE |": ["name"],
            "SELECT extract(year FROM |) FROM crm.users": ["name"],
            "SELECT x.a[0].| FROM (SELECT array(named_struct('p', 1, 'q', 2)) AS a) x": ["p", "q"],
            "SELECT i.| FROM orders LATERAL VIEW explode(array(named_struct('p', id))) x AS i": ["p"],
            "INSERT INTO crm.users (|) SELECT id FROM orders": ["name"],
            "FROM crm.users INSERT INTO orders SELECT |": ["name"],
            "UPDATE crm.users SET |": ["name"],
            "MERGE INTO orders t USING crm.users s ON s.|": ["name"],
            "SELECT .| ] FROM": [],
            "SELECT na|me FROM (SELECT id AS n FROM orders) x": ["n"],
            "SELECT 1 FROM crm.users u WHERE (u.|": ["name"],
            "SELECT '|' FROM orders": [],
            "SELECT id FROM orders -- |": [],
        }.items():
            self.assertEqual(self.offers(text, 5), columns, text)

    def test_each_place_that_takes_a_table(self):
        for start in ["DROP TABLE IF EXISTS", "CREATE TABLE x LIKE", "SELECT 1 FROM orders,", "MERGE INTO t USING"]:
            self.assertEqual(self.offers(start + " crm.|", 22), ["users"], start)
        self.assertEqual(self.offers("WITH r AS (SELECT 1) SELECT 1 FROM |", 22), ["crm.users", "orders", "r"])
        self.assertEqual(self.offers("USE |", 22), ["crm", "default"])
        self.assertEqual(self.offers("SELECT 1 FROM orders WHERE id LIKE |", 22), [])

    def test_backticks_are_escaped_for_a_shell(self):
        self.open("a.sh", "")
        self.assertEqual(self.offers('hive -e "SELECT | FROM orders"', 5), ["id", r"\`date\`"])
        self.assertEqual(self.offers("hive -e 'SELECT | FROM orders'", 5), ["id", "`date`"])

    def test_a_table_is_known_wherever_it_is_named(self):
        for text in [
            "SELECT name, FROM crm.us|ers",
            "DROP TABLE crm.us|ers",
            "DESC crm.us|ers",
            "CREATE TABLE x LIKE crm.us|ers",
            "CREATE TABLE ne|w (name string)",
        ]:
            self.assertIn("name", self.at_bar("hover", text)["contents"]["value"], text)

    def test_hover_says_that_declarations_disagree(self):
        self.write("other.hql", "CREATE TABLE orders (id int);")
        self.notify("textDocument/didSave", textDocument={"uri": (self.folder / "other.hql").as_uri()})
        self.assertIn("disagree", self.at_bar("hover", "SELECT 1 FROM ord|ers")["contents"]["value"])

    def test_a_shell_file_of_any_name_is_no_hiveql(self):
        for language, count in [("sh", 0), ("hive", 1)]:
            document = {"uri": (self.folder / ".env").as_uri(), "version": 1, "text": "A=1", "languageId": language}
            self.notify("textDocument/didOpen", textDocument=document)
            self.assertEqual(len(self.diagnostics()), count)

    def test_tables_functions_and_settings(self):
        self.assertIn("twice", self.offers("CREATE TEMPORARY MACRO twice(x int) 2 * x; SELECT |", 3))
        self.assertIn("mapreduce.job.queuename", self.offers("SET |", 10))
        self.assertEqual(self.offers("SET hive.exec.dynamic.partition.mode=|", 12), ["strict", "nonstrict"])
        self.assertEqual(self.offers("CREATE TABLE t (a int); SELECT * FROM |", 22), ["crm.users", "orders", "t"])
        self.assertEqual(self.offers("SELECT * FROM crm.|", 22), ["users"])
        self.assertIn("date_add", self.offers("SELECT da|", 3))
        self.assertNotIn("array_min", self.offers("SELECT |", 3))  # It came with Hive 4.
        self.assertEqual(self.offers("SET hive.exec.parallel=|;", 12), ["true", "false"])
        [item] = [each for each in self.at_bar("completion", "SET hive.ex|") if each["label"] == "hive.exec.parallel"]
        self.assertEqual((item["detail"], item["textEdit"]["range"]["start"]), ("false", at(0, 4)))

    def test_the_call_around_the_cursor(self):
        found = self.at_bar("signatureHelp", "SELECT date_add(concat('a,', 'b'), (1 + |")
        self.assertRegex(found["signatures"][0]["label"], r"^date_add\(.*DATE.*, .*INT.*\): DATE$")
        self.assertEqual(found["activeParameter"], 1)
        found = self.at_bar("signatureHelp", "SELECT substr('a', 1, |)")
        self.assertEqual(len(found["signatures"][found["activeSignature"]]["parameters"]), 3)
        self.assertIsNone(self.at_bar("signatureHelp", "SELECT upper('a') |"))


class Robustness(EditorTest):
    def test_the_working_folder_is_deleted(self):
        self.write("p/hive-advisor.toml", "")
        (self.folder / "gone").mkdir()
        self.server = self.enterContext(
            subprocess.Popen([PROGRAM, "lsp"], stdin=-1, stdout=-1, cwd=self.folder / "gone")
        )
        (self.folder / "gone").rmdir()
        self.assertEqual(self.open("p/a.hql", BROKEN)[0]["code"], "syntax-error")
        self.notify("textDocument/didOpen", textDocument={"uri": "untitled:1", "version": 1, "text": BROKEN})
        self.assertEqual(self.diagnostics()[0]["code"], "syntax-error")

    def test_a_lone_surrogate_counts_as_one_unit(self):
        self.open("a.hql", CLEAN)
        self.retype("SELECT '\ud83d\\ud83d',, 1;")
        self.assertEqual(self.diagnostics()[0]["range"]["start"], at(0, 16))

    def test_each_spelling_of_a_local_file(self):
        self.write("hive-advisor.toml", 'rules.ignore = ["null-comparison"]')
        self.request("initialize", capabilities={})
        for start, findings in {"file:": 0, "file://": 0, "file://localhost": 0, "file://elsewhere": 1}.items():
            document = {"uri": f"{start}{self.folder}/a.hql", "version": 1, "text": "SELECT 1 FROM t WHERE a = NULL;"}
            self.notify("textDocument/didOpen", textDocument=document)
            self.assertEqual(len(self.diagnostics()), findings, start)

    def test_it_ends_with_the_editor(self):
        with subprocess.Popen(["sleep", "60"]) as editor:
            command = [PROGRAM, "lsp", f"--clientProcessId={editor.pid}"]
            self.server = self.enterContext(subprocess.Popen(command, stdin=-1, stdout=-1))
            self.request("initialize")
            editor.kill()
        self.assertEqual(self.server.wait(), 1)

    def test_an_editor_without_markdown_gets_none(self):
        self.request("initialize", capabilities={"textDocument": {"hover": {"contentFormat": ["plaintext"]}}})
        self.uri = "untitled:1"
        self.notify("textDocument/didOpen", textDocument={"uri": self.uri, "version": 1, "text": CLEAN})
        self.assertNotIn("```", self.ask("hover", position=at(0, 1))["contents"]["value"])

    def test_a_request_is_cancelled(self):
        self.open("a.hql", CLEAN)
        self.retype("".join(f"SELECT a + {n}, count(*) FROM t JOIN u USING (k) GROUP BY a;\n" for n in range(20000)))
        hover = {"textDocument": {"uri": self.uri}, "position": at(0, 0)}
        self.send_bytes(json.dumps({"id": 7, "method": "textDocument/hover", "params": hover}).encode())
        self.notify("$/cancelRequest", id=7)
        self.retype(CLEAN, version=3)
        self.assertEqual(self.receive(lambda message: message.get("id") == 7)["error"]["code"], -32800)
        self.assertEqual(self.receive(lambda message: "params" in message)["params"]["version"], 3)

    def test_a_save_checks_only_the_files_that_it_bears_on(self):
        self.write("hive-advisor.toml", "")
        self.write("t.hql", "CREATE TABLE t (a int);")
        self.assertEqual(self.open("a.hql", "SELECT x FROM other;"), [])
        reader = (self.folder / "b.hql").as_uri()
        self.notify("textDocument/didOpen", textDocument={"uri": reader, "version": 1, "text": "SELECT a FROM t;"})
        self.assertEqual(self.diagnostics(), [])
        self.write("t.hql", "CREATE TABLE t (renamed int);")
        self.notify("textDocument/didSave", textDocument={"uri": (self.folder / "t.hql").as_uri()})
        first = self.receive(lambda message: "params" in message)["params"]
        self.assertEqual((first["uri"], first["diagnostics"][0]["code"]), (reader, "unresolved-column"))
