"""What users of an earlier release have stored still opens whole. See testdata/released."""

import json
import shutil

from project import ROOT, ProjectTest

RELEASE = ROOT / "testdata/released/0.1.0"


class Configuration(ProjectTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(RELEASE / "configuration", self.folder, dirs_exist_ok=True)

    def test_the_keys_that_choose_files_and_rules(self):
        report = self.report("check")
        found = {(finding["file"], finding["rule"]) for finding in report["findings"]}
        expected = {
            ("etl/append.hql", "append-not-repeatable"),
            ("etl/note.sql", "null-comparison"),
            ("etl/quiet.hql", "client-split-hazard"),
            ("etl/variable.hql", "unresolved-variable"),
            ("etl/wide.hql", "wide-multi-insert"),
            ("legacy/join.hql", "client-split-hazard"),
        }
        self.assertLessEqual(expected, found)
        [cut] = [
            finding
            for finding in report["findings"]
            if finding["file"] == "etl/quiet.hql" and ";" in finding["message"]
        ]
        self.assertIn("Beeline 2.1", cut["message"])
        silenced = {"bad-setting", "date-pattern", "dynamic-partition-mode", "syntax-error"}
        silenced |= {rule for _, rule in expected}
        self.assertEqual([(file, rule) for file, rule in found - expected if rule in silenced], [])
        self.assertEqual((report["summary"]["files"], report["summary"]["baselined"]), (8, 1))

    def test_severities_and_what_fails(self):
        for script, severity, status in [("etl/note.sql", "note", 1), ("legacy/join.hql", "warning", 0)]:
            findings = self.report("check", script, status=status)["findings"]
            self.assertEqual([finding["severity"] for finding in findings], [severity])

    def test_the_keys_that_shape_plans(self):
        [plan] = self.report("explain", "etl/join.hql")["statements"]
        self.assertEqual(plan["target"], {"hive_version": "2.3", "engine": "tez"})
        self.assertTrue(plan["runs_in_parallel"])
        [join] = plan["joins"]
        self.assertEqual((sorted(join["inputs"]), join["threshold_bytes"]), (["shop.items", "shop.orders"], 20000000))

    def test_an_override_of_each(self):
        [plan] = self.report("explain", "legacy/join.hql")["statements"]
        self.assertEqual(plan["target"], {"hive_version": "1.2", "engine": "mr"})
        self.assertFalse(plan["runs_in_parallel"])
        [join] = plan["joins"]
        self.assertEqual((sorted(join["inputs"]), join["strategy"]), (["old.items", "old.sales"], "shuffle"))

    def test_tables(self):
        tables = {table["name"]: table for table in self.report("tables")["tables"]}
        self.assertEqual((tables["shop.daily"]["compression"], tables["shop.daily"]["partitions"]), ("gzip", 730))
        sizes = [tables["shop.orders"][key] for key in ("files", "rows", "raw_bytes", "total_bytes")]
        self.assertEqual(sizes, [4, 1000, 19000, 20000])


class Baseline(ProjectTest):
    def test_every_entry_still_hides_its_finding(self):
        shutil.copytree(RELEASE / "baseline", self.folder, dirs_exist_ok=True)
        entries = json.loads((self.folder / "baseline.json").read_text())["findings"]
        self.run_program("check", "--write-baseline", "today.json", status=0)
        today = json.loads((self.folder / "today.json").read_text())["findings"]
        kept = [{key: entry[key] for key in ("file", "rule", "fingerprint")} for entry in today]
        self.assertEqual([entry for entry in entries if entry not in kept], [])
        self.assertEqual(self.report("check")["summary"]["baselined"], len(entries))
