-- The tables that every proof may read, and none may change.
CREATE TABLE orders (order_id bigint, customer_id int, status string, amount double, region string);
INSERT INTO TABLE orders VALUES
  (1, 10, 'paid', 12.75, 'north'), (2, 10, 'open', 20.0, 'south'), (3, 11, 'paid', 7.5, 'west'),
  (4, 12, NULL, 3.25, 'north'), (5, NULL, 'paid', 9.0, 'south');

CREATE TABLE customers (customer_id int, name string, tier string) STORED AS ORC;
INSERT INTO TABLE customers VALUES (10, 'ada', 'gold'), (11, 'bo', 'basic'), (13, 'cy', 'gold');

CREATE TABLE events (order_id bigint, code string, happened string, day_key string, note string);
INSERT INTO TABLE events VALUES
  (9007199254740993, '9007199254740992', '2024-12-30 15:04:05', '20240102', 'a|b.c,d42'),
  (7, '7', '2024-01-02 03:04:05', '2024-01-02', 'e');

-- Three compressed files, each with one row for each of three parts.
CREATE TABLE clicks (id int, url string, part int);
SET hive.exec.compress.output=true;
INSERT INTO TABLE clicks VALUES (1, 'a', 1), (2, 'b', 2), (3, 'c', 3);
INSERT INTO TABLE clicks VALUES (4, 'd', 1), (5, 'e', 2), (6, 'f', 3);
INSERT INTO TABLE clicks VALUES (7, 'g', 1), (8, 'h', 2), (9, 'i', 3);
