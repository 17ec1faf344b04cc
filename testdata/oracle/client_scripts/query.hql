SELECT * FROM depot.dear, depot.hubs, depot.missing;
