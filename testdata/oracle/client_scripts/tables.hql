CREATE DATABASE depot;
USE depot;
CREATE TABLE parcels (
  id bigint COMMENT 'unique, per carrier | never "reused"',
  `desc` string COMMENT 'first line\nweight int',
  name string,
  fee decimal(10,2),
  tags map<string,array<int>>,
  sender struct<town:string,zip:char(5)>,
  sent date,
  fragile boolean
) COMMENT 'All parcels, by day'
PARTITIONED BY (dt string, hub int)
CLUSTERED BY (id) SORTED BY (id ASC, fee DESC) INTO 8 BUCKETS
STORED AS ORC TBLPROPERTIES ('orc.compress'='SNAPPY');
ALTER TABLE parcels ADD PARTITION (dt='2025-05-01', hub=7);
ALTER TABLE parcels PARTITION (dt='2025-05-01', hub=7) UPDATE STATISTICS SET ('numRows'='120000', 'rawDataSize'='9600000');
CREATE EXTERNAL TABLE hubs (hub int, town string, opened date, busy boolean)
SKEWED BY (hub) ON (7)
ROW FORMAT DELIMITED FIELDS TERMINATED BY '|' LOCATION '${hiveconf:hadoop.tmp.dir}/feed';
ALTER TABLE hubs UPDATE STATISTICS SET ('numRows'='90', 'rawDataSize'='2700');
ALTER TABLE hubs UPDATE STATISTICS FOR COLUMN hub SET ('numDVs'='88', 'numNulls'='2', 'lowValue'='1', 'highValue'='90');
ALTER TABLE hubs UPDATE STATISTICS FOR COLUMN town SET ('numDVs'='40', 'numNulls'='0', 'avgColLen'='7.5', 'maxColLen'='20');
CREATE VIEW dear AS SELECT id,
  fee
, concat(name, "|", '') AS label
FROM parcels
WHERE fee > 100;
