"""Vendors' builds, and site files."""

from project import ProjectTest

DYNAMIC = "INSERT OVERWRITE TABLE t PARTITION (dt) SELECT a, dt FROM s;\n"


def site(*properties, more=""):
    items = "".join(
        f"<property><name>{key}</name><value>{value}</value>{''.join(rest)}</property>"
        for key, value, *rest in properties
    )
    return f'<configuration xmlns:xi="http://www.w3.org/2001/XInclude">{items}{more}</configuration>'


class Findings(ProjectTest):
    def found(self, script, *arguments):
        self.write("a.hql", script)
        return [(each["rule"], each["severity"]) for each in self.report("check", "a.hql", *arguments)["findings"]]


class Distributions(Findings):
    def target(self, *arguments):
        self.write("a.hql", "SELECT 1;")
        target = self.report("check", "a.hql", *arguments)["target"]
        return target.get("distribution"), target["hive_version"], target["engine"]

    def test_a_configured_severity_holds_for_what_may_be_backported(self):
        self.write("job.hql", "SELECT a FROM t QUALIFY row_number() OVER (ORDER BY a) = 1;")
        self.run_program("check", "job.hql", "--distribution", "hdp3", status=0)
        self.write("hive-advisor.toml", '[rules]\nseverity = { syntax-error = "error" }\n')
        self.run_program("check", "job.hql", "--distribution", "hdp3", status=1)

    def test_a_version_string_selects_one(self):
        for release, expected in {
            "1.1.0-cdh5.16.2": ("cdh5", "1.2", "mr"),
            "2.1.1-cdh6.3.2": ("cdh6", "2.3", "mr"),
            "1.2.1000.2.6.5.0-292": ("hdp2", "1.2", "tez"),
            "3.1.0.3.1.5.0-152": ("hdp3", "3.1", "tez"),
            "3.1.3000.7.1.7.0-551": ("cdp7", "3.1", "tez"),
            "2.3.9-amzn-2": ("emr5", "2.3", "tez"),
            "3.1.3-amzn-8": ("emr6", "3.1", "tez"),
        }.items():
            self.assertEqual(self.target("--hive-version", release), expected)
            self.assertEqual(self.target("--distribution", expected[0]), expected)
        self.assertEqual(self.target("--hive-version", "2.1.1"), (None, "2.3", "mr"))

    def test_a_stronger_layer_names_another_build(self):
        self.write("hive-advisor.toml", 'distribution = "hdp2"')
        self.assertEqual(self.target("--hive-version", "4.0"), (None, "4.0", "tez"))
        self.assertEqual(self.target("--hive-version", "1.2"), ("hdp2", "1.2", "tez"))
        self.write("hive-advisor.toml", 'hive-version = "2.1.1-cdh6.3.2"')
        self.assertEqual(self.target("--distribution", "cdp7"), ("cdp7", "3.1", "tez"))
        self.assertEqual(self.target("--distribution", "apache"), (None, "2.3", "mr"))

    def test_contradictions_are_refused(self):
        self.write("a.hql", "SELECT 1;")
        self.assert_trouble(["check", "--distribution", "cdh6", "--hive-version", "4.0"], "does not ship")
        self.assert_trouble(["check", "--distribution", "cdp7", "--engine", "mr"], "only on Tez")
        self.assert_trouble(["check", "--distribution", "cdh7"], "unknown distribution")

    def test_its_defaults_decide_the_plan(self):
        self.example("map-join")
        self.assertIn("missed-map-join", self.rules("join_orc.hql"))
        self.assertNotIn("missed-map-join", self.rules("join_orc.hql", "--distribution", "cdp7"))

    def test_keywords_and_syntax(self):
        names = "SELECT date, user FROM t;"
        self.assertEqual(self.found(names, "--hive-version", "1.2"), [("syntax-error", "error")])
        self.assertEqual(self.found(names, "--distribution", "cdh5"), [])
        cast = "SELECT CAST(d AS string FORMAT 'YYYY') FROM t;"
        self.assertEqual(self.found(cast), [("syntax-error", "error")])
        self.assertEqual(self.found(cast, "--distribution", "cdp7"), [])
        self.assertEqual(self.found(cast, "--distribution", "emr6"), [("syntax-error", "note")])
        self.assertEqual(self.found("SELECT a,, b FROM t;", "--distribution", "emr6"), [("syntax-error", "error")])

    def test_hive_2_1_cdh_and_hdp_2_have_the_queries_of_1_2(self):
        quiet = ("--ignore", "serial-stages")
        for query, rule in {
            "SELECT 1 FROM a LEFT JOIN b ON a.k = b.k AND a.x < b.x;": "version-mismatch",
            "SELECT 1 FROM a WHERE k IN (SELECT k FROM b) OR x = 1;": "version-mismatch",
            "SELECT 1 FROM a WHERE k > (SELECT max(b.k) FROM b WHERE b.x = a.x);": "syntax-error",
            "SELECT k FROM a INTERSECT SELECT k FROM b;": "syntax-error",
            "SELECT 1 FROM a JOIN b USING (k);": "syntax-error",
            "SELECT nullif(k, 0) FROM a;": "unknown-function",
        }.items():
            for release in ("2.3", "2.1.0.2.6.5.0-292"):
                self.assertEqual(self.found(query, "--hive-version", release, *quiet), [], query)
            for release in ("2.1.1", "2.1.1-cdh6.3.2", "1.1.0-cdh5.16.2", "1.2.1000.2.6.5.0-292"):
                [(found, severity)] = self.found(query, "--hive-version", release, *quiet)
                self.assertEqual(found, rule, (query, release))
                self.assertNotEqual(severity, "note", (query, release))

    def test_a_unit_after_a_constant_is_an_alias_before_2_3(self):
        script = "SELECT x.day FROM (SELECT '1' day FROM a) x;"
        self.assertEqual(self.found(script, "--hive-version", "2.1"), [])
        self.assertEqual(self.found(script, "--hive-version", "2.3"), [("unresolved-column", "error")])

    def test_before_1_2_a_union_needs_all_and_there_are_no_intervals(self):
        for script in ("SELECT k FROM a UNION SELECT k FROM b;", "SELECT d + INTERVAL '1' DAY FROM a;"):
            self.assertEqual(self.found(script, "--hive-version", "1.2"), [])
            for release in ("1.1.0", "1.1.0-cdh5.16.2"):
                self.assertEqual(self.found(script, "--hive-version", release), [("syntax-error", "error")])

    def test_cdh_6_has_taken_some_of_2_3_that_apaches_2_1_lacks(self):
        union = "SELECT 1 AS k FROM a UNION ALL SELECT 'x' FROM b;"
        self.assertEqual(self.found(union, "--hive-version", "2.1.1"), [])
        self.assertEqual(self.found(union, "--distribution", "cdh6"), [("type-mismatch", "error")])
        self.assertEqual(self.found("SELECT floor, precision FROM a;", "--hive-version", "2.1.1"), [])
        self.assertEqual(self.found("SELECT floor FROM a;", "--distribution", "cdh6"), [("syntax-error", "error")])
        position = "SELECT k FROM a ORDER BY 1 LIMIT 5;"
        self.assertEqual(self.found(position, "--hive-version", "2.1.1"), [("version-mismatch", "warning")])
        self.assertEqual(self.found(position, "--distribution", "cdh6"), [])
        self.assertEqual(self.found("SELECT d - INTERVAL 7 DAY, d - 7 days FROM a;", "--distribution", "cdh6"), [])
        quoted = """SELECT split(k, ';'), instr(k, "'") FROM a; SELECT 2;"""
        self.assertEqual(self.found(quoted, "--hive-version", "2.1.1"), [("client-split-hazard", "error")])
        self.assertEqual(self.found(quoted, "--distribution", "cdh6"), [])

    def test_cdh_6_has_split_the_strict_check_for_large_queries(self):
        cdh = ("--distribution", "cdh6")
        self.assertEqual(self.found("SET hive.strict.checks.large.query=true;", *cdh), [("bad-setting", "error")])
        script = "CREATE TABLE p (a int) PARTITIONED BY (d string);\nSET hive.strict.checks.no.partition.filter=true;"
        self.assertEqual(self.found(script + "\nSELECT a FROM p;", *cdh), [("no-partition-pruning", "error")])

    def test_a_vendors_default_for_the_optimizer_proves_nothing(self):
        script = "SELECT count(*) FROM a HAVING count(*) > 1;"
        self.assertEqual([severity for _, severity in self.found(script, "--distribution", "cdh6")], ["warning"])

    def test_hdp_has_keys_of_later_releases(self):
        for distribution, base, key in (("hdp2", "1.2", "hive.query.name"), ("hdp3", "3.1", "hive.query.tag")):
            self.assertEqual(self.found(f"SET {key}=a;", "--distribution", distribution), [])
            self.assertEqual(self.found(f"SET {key}=a;", "--hive-version", base), [("bad-setting", "error")])

    def test_text_names_hive_2_1(self):
        for command in ("check", "explain"):
            text = self.run_program(command, "-", "--hive-version", "2.1.1", stdin="SELECT k FROM a;").stdout
            self.assertIn("for Hive 2.1 on MapReduce", text)
            self.assertNotIn("2.3", text)

    def test_a_fraction_is_a_double_on_2_1_and_cdh_6(self):
        script = "CREATE TABLE t AS SELECT 1.5 AS n FROM a;\nSELECT n[0] FROM t;"
        for release, kind in {"2.1.1": "DOUBLE", "2.1.1-cdh6.3.2": "DOUBLE", "2.3": "DECIMAL"}.items():
            [finding] = self.report("check", "-", "--hive-version", release, stdin=script)["findings"]
            self.assertIn(kind, finding["message"])

    def test_1_2_keeps_an_outer_join_where_its_optimizer_lacks_statistics(self):
        script = "INSERT INTO t SELECT a.k FROM a LEFT JOIN b ON a.k = b.k LEFT JOIN c ON a.x = c.x WHERE b.y > 0;"
        for release, converts in {"1.2": False, "2.1.1": True}.items():
            text = self.run_program("explain", "-", "--operators", "--hive-version", release, stdin=script).stdout
            self.assertIn("Left Outer Join", text)
            self.assertEqual("Inner Join" in text, converts, release)

    def test_a_bug_is_claimed_only_where_it_was_seen(self):
        script = (
            "CREATE TABLE p (a int) STORED AS PARQUET;\nSET hive.merge.mapfiles=true;\nINSERT INTO p SELECT a FROM s;"
        )
        for release, expected in {
            "2.3.9": ["warning"],
            "2.3.9-amzn-2": ["note"],
            "2.1.1": [],
            "2.1.1-cdh6.3.2": [],
        }.items():
            found = self.found(script, "--hive-version", release, "--engine", "mr", "--select", "merge-unsafe")
            self.assertEqual([severity for _, severity in found], expected, release)


class SiteFiles(Findings):
    MODE = "hive.exec.dynamic.partition.mode"

    def is_strict(self, *files):
        return ("dynamic-partition-mode", "error") in self.found(DYNAMIC, *(f"--hive-site={name}" for name in files))

    def test_includes_nesting_and_references(self):
        self.write("conf/more.xml", site((self.MODE, "${site.mode}")))
        self.write("conf/hive-site.xml", site(("site.mode", "nonstrict"), more='<xi:include href="more.xml"/>'))
        self.assertEqual(self.found(DYNAMIC, "--hive-site", "conf/hive-site.xml"), [])
        self.write("conf/hive-site.xml", site(("site.mode", "strict"), more='<xi:include href="more.xml"/>'))
        self.assertTrue(self.is_strict("conf/hive-site.xml"))
        self.write("nested.xml", site(more=site((self.MODE, "nonstrict"))))
        self.assertFalse(self.is_strict("nested.xml"))

    def test_the_later_file_wins_unless_the_key_is_final(self):
        self.write("hiveserver2-site.xml", site((self.MODE, "nonstrict")))
        self.write("hive-site.xml", site((self.MODE, "strict")))
        self.assertFalse(self.is_strict("hiveserver2-site.xml", "hive-site.xml"))
        self.write("hive-site.xml", site((self.MODE, "strict", "<final>true</final>")))
        self.assertTrue(self.is_strict("hiveserver2-site.xml", "hive-site.xml"))

    def test_an_include_that_cannot_be_read(self):
        self.write("a.hql", DYNAMIC)
        self.write("s.xml", site(more='<xi:include href="gone.xml"/>'))
        self.assert_trouble(["check", "--hive-site", "s.xml"], "s.xml", "names no file")
        self.write("s.xml", site(more='<xi:include href="s.xml"/>'))
        self.assert_trouble(["check", "--hive-site", "s.xml"], "includes itself")
        fallback = f"<xi:fallback>{site((self.MODE, 'nonstrict'))}</xi:fallback>"
        self.write("s.xml", site(more=f'<xi:include href="gone.xml">{fallback}</xi:include>'))
        self.assertFalse(self.is_strict("s.xml"))

    def test_a_file_settles_only_what_it_could_have_held(self):
        script = "SET hive.auto.convert.join.noconditionaltask.size=900000000;\nSELECT * FROM a JOIN b ON a.k = b.k;"
        for name in ("hive-site.xml", "mapred-site.xml"):
            self.write(name, site())
        self.assertEqual(self.found(script, "--hive-site", "hive-site.xml"), [("map-join-memory", "note")])
        both = self.found(script, "--hive-site", "hive-site.xml", "--hive-site", "mapred-site.xml")
        self.assertEqual(both, [("map-join-memory", "warning")])
        self.assertFalse(self.is_strict("mapred-site.xml"))

    def test_a_set_may_refer_to_another_key(self):
        script = "SET day=X;\nSET p=${day};\nSELECT '${hiveconf:p}' FROM t;"
        self.write("hive-advisor.toml", "variables-complete = true")
        self.assertEqual(self.found(script), [])
