-- file: deno/Budget-011a20d1cb930a996e3d333179ee2c76ff3df60065402530ffa204d26ce5af6b.sqlite
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('schemaVersion', '2');
INSERT INTO meta VALUES ('state', '{"leases":{},"settings":"2d71b2a0","spending":{"day":"2026-12-29","turns":2,"tokens":30,"usd":0},"size":{"tokens":15}}');
CREATE TABLE waiters (session TEXT PRIMARY KEY, rank INTEGER NOT NULL, since INTEGER NOT NULL,
    tried_at INTEGER NOT NULL, is_told INTEGER NOT NULL) WITHOUT ROWID;
CREATE INDEX in_order ON waiters (rank, since);
CREATE INDEX untold ON waiters (rank) WHERE is_told = 0;
CREATE TABLE notices (seq INTEGER PRIMARY KEY, notice TEXT NOT NULL);

-- file: deno/Budget-42fa228330a243f28835fac9e71013e998b337055d1cfc881938de6398fa8234.sqlite
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('schemaVersion', '2');
INSERT INTO meta VALUES ('state', '{"leases":{},"settings":"338c6f58","spending":{"day":"2026-12-29","turns":2,"tokens":30,"usd":0},"size":{"tokens":15}}');
CREATE TABLE waiters (session TEXT PRIMARY KEY, rank INTEGER NOT NULL, since INTEGER NOT NULL,
    tried_at INTEGER NOT NULL, is_told INTEGER NOT NULL) WITHOUT ROWID;
CREATE INDEX in_order ON waiters (rank, since);
CREATE INDEX untold ON waiters (rank) WHERE is_told = 0;
CREATE TABLE notices (seq INTEGER PRIMARY KEY, notice TEXT NOT NULL);

-- file: deno/Budget-5eec0dc419aa8337bf725f026fda9c78c1cb1c642eeaff9d6e1112f37783e942.sqlite
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('schemaVersion', '2');
INSERT INTO meta VALUES ('state', '{"leases":{},"settings":"fee70777","spending":{"day":"2026-12-29","turns":1,"tokens":0,"usd":0},"outage":{"problem":{"subject":"node:macbook","kind":"unavailable","code":"node_offline","cause":"the node \"macbook\" is not connected","fix":"run rouse connect macbook on that machine"},"failures":1,"until":1798569630460,"isOrdered":true,"onlyFor":"laptop"}}');
CREATE TABLE waiters (session TEXT PRIMARY KEY, rank INTEGER NOT NULL, since INTEGER NOT NULL,
    tried_at INTEGER NOT NULL, is_told INTEGER NOT NULL) WITHOUT ROWID;
INSERT INTO waiters VALUES ('laptop', 0, 1798548030426, 1798548030478, 1);
CREATE INDEX in_order ON waiters (rank, since);
CREATE INDEX untold ON waiters (rank) WHERE is_told = 0;
CREATE TABLE notices (seq INTEGER PRIMARY KEY, notice TEXT NOT NULL);

-- file: deno/Budget-8e81646a5d44c0b0a5e38e71e14d42051567dd972705ba2992e058d6b75e7494.sqlite
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('schemaVersion', '2');
INSERT INTO meta VALUES ('state', '{"leases":{},"settings":"01683202","pace":{"gapMs":1000,"successes":0,"nextAt":1798548031324},"outage":{"problem":{"subject":"channel:pager","kind":"unavailable","code":"http_503","cause":"HTTP 503: status 503"},"failures":1,"until":1798548630325,"isOrdered":true,"onlyFor":"pages"}}');
CREATE TABLE waiters (session TEXT PRIMARY KEY, rank INTEGER NOT NULL, since INTEGER NOT NULL,
    tried_at INTEGER NOT NULL, is_told INTEGER NOT NULL) WITHOUT ROWID;
INSERT INTO waiters VALUES ('pages', 3, 1798548030241, 1798548030348, 1);
CREATE INDEX in_order ON waiters (rank, since);
CREATE INDEX untold ON waiters (rank) WHERE is_told = 0;
CREATE TABLE notices (seq INTEGER PRIMARY KEY, notice TEXT NOT NULL);

-- file: deno/Budget-a39a7ffad4a3013f29da97b84f264337f234c1cf9b3c40c7c30c677a8a18609a.sqlite
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('schemaVersion', '2');
INSERT INTO meta VALUES ('state', '{"leases":{"main":{"key":"webhook:in:117b48570e0122b8c42ee601f86b652c1e747d596b895d4a51c75f11ad852309","until":1798548360703,"isProbe":false}},"settings":"4d5d4040","spending":{"day":"2026-12-29","turns":9,"tokens":105,"usd":0},"size":{"tokens":15}}');
CREATE TABLE waiters (session TEXT PRIMARY KEY, rank INTEGER NOT NULL, since INTEGER NOT NULL,
    tried_at INTEGER NOT NULL, is_told INTEGER NOT NULL) WITHOUT ROWID;
CREATE INDEX in_order ON waiters (rank, since);
CREATE INDEX untold ON waiters (rank) WHERE is_told = 0;
CREATE TABLE notices (seq INTEGER PRIMARY KEY, notice TEXT NOT NULL);

-- file: deno/EventBus-0d6e4079e36703ebd37c00722f5891d28b0e2811dc114b129215123adcce3605.sqlite
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('rolledUp', '100');
INSERT INTO meta VALUES ('schemaVersion', '2');
INSERT INTO meta VALUES ('settings', '"1e24028a"');
INSERT INTO meta VALUES ('totals', '{"events":{"message:done":{"times":5,"count":0},"message:silent":{"times":1,"count":0},"ping":{"times":94,"count":188}},"triggers":{"webhook:in":{"done":1,"silent":0,"skipped":0,"dead":0,"tokens":15,"last":{"status":"done","at":"2026-12-29T12:40:28.975Z","sessionId":"main","messageId":"webhook:in:done"}},"owner":{"done":4,"silent":1,"skipped":0,"dead":0,"tokens":75,"last":{"status":"done","at":"2026-12-29T12:40:29.246Z","sessionId":"few-tokens","messageId":"api:few-tokens 2"}}},"days":[{"day":"2026-12-29","done":5,"silent":1,"skipped":0,"dead":0,"tokens":90,"events":100}]}');
CREATE TABLE events (seq INTEGER PRIMARY KEY, name TEXT NOT NULL, at INTEGER NOT NULL,
    last_done INTEGER, source TEXT, notice TEXT, data TEXT NOT NULL, key TEXT, is_past INTEGER, arrived_at TEXT, words TEXT, text TEXT);
INSERT INTO events VALUES (1, 'message:done', 1798548028975, NULL, 'session:main', '223b08e3-c631-44a6-aeff-19127abe3367', '{"sessionId":"main","messageId":"webhook:in:done","trigger":"webhook:in","durationMs":120,"tokens":15,"spent":{"assistant":{"tokens":15,"inputTokens":10,"outputTokens":5,"costUsd":null}},"text":"done","reply":"re: done","agent":"assistant","channels":["chat"]}', NULL, NULL, '2026-12-29T12:40:28.845Z', 'done
re: done', NULL);
INSERT INTO events VALUES (2, 'message:silent', 1798548029017, NULL, 'session:main', '33bdba89-7507-4f33-b321-5b46c4d85990', '{"sessionId":"main","messageId":"api:silent","trigger":"owner","durationMs":19,"tokens":15,"spent":{"assistant":{"tokens":15,"inputTokens":10,"outputTokens":5,"costUsd":null}},"text":"silent","reply":"[SILENT]","agent":"assistant","channels":[]}', NULL, NULL, '2026-12-29T12:40:28.998Z', 'silent
[silent]', NULL);
INSERT INTO events VALUES (3, 'message:done', 1798548029060, NULL, 'session:three-turns', '4d38cd44-841f-46ad-93a5-6907d8dcb6f4', '{"sessionId":"three-turns","messageId":"api:three-turns 1","trigger":"owner","durationMs":28,"tokens":15,"spent":{"three-turns":{"tokens":15,"inputTokens":10,"outputTokens":5,"costUsd":null}},"text":"three-turns 1","reply":"re: three-turns 1","agent":"three-turns","channels":[]}', NULL, NULL, '2026-12-29T12:40:29.027Z', 'three-turns 1
re: three-turns 1', NULL);
INSERT INTO events VALUES (4, 'message:done', 1798548029139, NULL, 'session:three-turns', '23c5e874-ea81-42dd-9a2f-b68b9a455d42', '{"sessionId":"three-turns","messageId":"api:three-turns 2","trigger":"owner","durationMs":26,"tokens":15,"spent":{"three-turns":{"tokens":15,"inputTokens":10,"outputTokens":5,"costUsd":null}},"text":"three-turns 2","reply":"re: three-turns 2","agent":"three-turns","channels":[]}', NULL, NULL, '2026-12-29T12:40:29.112Z', 'three-turns 2
re: three-turns 2', NULL);
INSERT INTO events VALUES (5, 'message:done', 1798548029206, NULL, 'session:few-tokens', '879d60da-6f18-4104-9a8b-3a34a766eb8a', '{"sessionId":"few-tokens","messageId":"api:few-tokens 1","trigger":"owner","durationMs":32,"tokens":15,"spent":{"few-tokens":{"tokens":15,"inputTokens":10,"outputTokens":5,"costUsd":null}},"text":"few-tokens 1","reply":"re: few-tokens 1","agent":"few-tokens","channels":[]}', NULL, NULL, '2026-12-29T12:40:29.163Z', 'few-tokens 1
re: few-tokens 1', NULL);
INSERT INTO events VALUES (6, 'message:done', 1798548029246, NULL, 'session:few-tokens', 'cfd4f722-f4f5-49fd-851c-0dcf92b3cab8', '{"sessionId":"few-tokens","messageId":"api:few-tokens 2","trigger":"owner","durationMs":15,"tokens":15,"spent":{"few-tokens":{"tokens":15,"inputTokens":10,"outputTokens":5,"costUsd":null}},"text":"few-tokens 2","reply":"re: few-tokens 2","agent":"few-tokens","channels":[]}', NULL, NULL, '2026-12-29T12:40:29.231Z', 'few-tokens 2
re: few-tokens 2', NULL);
INSERT INTO events VALUES (7, 'ping', 1798548029261, NULL, NULL, NULL, '{"count":2}', '839f0a9e-6899-40d7-8d78-0f99e6c94ea9', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (8, 'ping', 1798548029272, NULL, NULL, NULL, '{"count":2}', '873308b6-4d72-4599-b6d1-38fa2ae1b5f3', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (9, 'ping', 1798548029278, NULL, NULL, NULL, '{"count":2}', '1f382031-5c86-4c53-85ca-a9843934112e', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (10, 'ping', 1798548029283, NULL, NULL, NULL, '{"count":2}', '9d64b2a7-0d74-49f5-b387-f46a0439daed', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (11, 'ping', 1798548029289, NULL, NULL, NULL, '{"count":2}', '9c433b63-eb07-4455-b9c8-f2489ef1a521', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (12, 'ping', 1798548029294, NULL, NULL, NULL, '{"count":2}', '199869f0-7d9f-40d9-bc9a-e32f36e046b9', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (13, 'ping', 1798548029298, NULL, NULL, NULL, '{"count":2}', '2d728652-7d11-446a-be3b-5d2b205ee480', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (14, 'ping', 1798548029303, NULL, NULL, NULL, '{"count":2}', '6eb3dac0-0085-4f1a-83cc-cfcb93348b3e', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (15, 'ping', 1798548029307, NULL, NULL, NULL, '{"count":2}', '7c453ae1-499f-450a-803b-d72bee70abf7', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (16, 'ping', 1798548029313, NULL, NULL, NULL, '{"count":2}', '6329025c-eda7-467f-ab71-c861f52a3574', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (17, 'ping', 1798548029319, NULL, NULL, NULL, '{"count":2}', '3087d059-8695-4940-a7dd-b87722b10301', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (18, 'ping', 1798548029326, NULL, NULL, NULL, '{"count":2}', 'c37656de-6c4b-43a2-9d97-1525e1550666', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (19, 'ping', 1798548029337, NULL, NULL, NULL, '{"count":2}', 'ba1ea9ec-618b-43f1-ac97-05df2b1fb9fd', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (20, 'ping', 1798548029348, NULL, NULL, NULL, '{"count":2}', 'd7e92c9e-245c-4713-b90a-b8d14c0b61f4', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (21, 'ping', 1798548029360, NULL, NULL, NULL, '{"count":2}', '1f03a01b-4e83-4b28-a732-d8c54c683ed2', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (22, 'ping', 1798548029368, NULL, NULL, NULL, '{"count":2}', '99c191ea-f395-4024-9d25-03018ff909be', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (23, 'ping', 1798548029374, NULL, NULL, NULL, '{"count":2}', '2194aa16-d2e2-46ee-b207-b9008a60aa90', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (24, 'ping', 1798548029379, NULL, NULL, NULL, '{"count":2}', '042f4af8-19d9-4c8b-ab46-a4c87dc66e06', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (25, 'ping', 1798548029391, NULL, NULL, NULL, '{"count":2}', 'c6d16f5e-738d-464c-b3ff-d8e9d1eaf17a', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (26, 'ping', 1798548029402, NULL, NULL, NULL, '{"count":2}', '0959d9b1-445a-4333-ad17-718dbd3e11a5', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (27, 'ping', 1798548029410, NULL, NULL, NULL, '{"count":2}', 'cb2cd95b-7188-4890-96a5-3c8d5a34fd4a', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (28, 'ping', 1798548029420, NULL, NULL, NULL, '{"count":2}', '772a7e31-c8cb-42a6-aebc-e5f4a7fb0d8e', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (29, 'ping', 1798548029427, NULL, NULL, NULL, '{"count":2}', 'f6e65588-94b2-4402-812c-c1ecabf355e7', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (30, 'ping', 1798548029435, NULL, NULL, NULL, '{"count":2}', 'b72e4177-b200-4cfc-b689-ba76edb69c97', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (31, 'ping', 1798548029443, NULL, NULL, NULL, '{"count":2}', '123c5b15-c07c-4f11-84d8-716a2bc76353', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (32, 'ping', 1798548029451, NULL, NULL, NULL, '{"count":2}', '22acfdd0-06ec-4d75-87e5-ef7bfe7e88a6', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (33, 'ping', 1798548029458, NULL, NULL, NULL, '{"count":2}', '7c2cdc72-5128-4e8e-9510-deb7db065453', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (34, 'ping', 1798548029465, NULL, NULL, NULL, '{"count":2}', 'c6168ead-ea91-4bb2-b16e-a4a292a4b7e2', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (35, 'ping', 1798548029477, NULL, NULL, NULL, '{"count":2}', '0d981eef-ed33-4d34-938f-77a202c7fa09', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (36, 'ping', 1798548029484, NULL, NULL, NULL, '{"count":2}', '6093ca5a-8716-4d52-9b8c-a8231e600f5f', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (37, 'ping', 1798548029490, NULL, NULL, NULL, '{"count":2}', '335b572d-b664-4aa3-8a19-b1f91a493d29', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (38, 'ping', 1798548029493, NULL, NULL, NULL, '{"count":2}', '70ff29cd-df30-4f54-a678-cad9fb0fdabb', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (39, 'ping', 1798548029496, NULL, NULL, NULL, '{"count":2}', 'eefd1c33-bd9c-4b00-a40c-ce7aed732aed', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (40, 'ping', 1798548029500, NULL, NULL, NULL, '{"count":2}', '74ac36f6-ad72-4a91-a976-eabdd604c563', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (41, 'ping', 1798548029504, NULL, NULL, NULL, '{"count":2}', '7c018f79-456a-49fb-b031-0c7e531b8fe2', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (42, 'ping', 1798548029508, NULL, NULL, NULL, '{"count":2}', '8854af6a-99f9-4977-9538-deabe1fd7f35', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (43, 'ping', 1798548029548, NULL, NULL, NULL, '{"count":2}', '6f7d981e-743c-4d18-99dd-01f335f9a83a', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (44, 'ping', 1798548029554, NULL, NULL, NULL, '{"count":2}', '004d7156-7b8e-4704-b7ba-0a904a2f41d5', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (45, 'ping', 1798548029558, NULL, NULL, NULL, '{"count":2}', 'f57f8fc0-d38d-4162-9f73-674a4abc5e11', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (46, 'ping', 1798548029563, NULL, NULL, NULL, '{"count":2}', '147b8d40-6359-489c-a553-70aa44ca6fac', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (47, 'ping', 1798548029573, NULL, NULL, NULL, '{"count":2}', 'a6b91f87-56e7-4294-a4b3-868520756d98', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (48, 'ping', 1798548029577, NULL, NULL, NULL, '{"count":2}', '4db34d31-d4ad-4cd0-965d-f876401822dc', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (49, 'ping', 1798548029582, NULL, NULL, NULL, '{"count":2}', '16ee54aa-6c17-44d0-930e-27926eb4b72f', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (50, 'ping', 1798548029587, NULL, NULL, NULL, '{"count":2}', '5f73e48f-e213-425d-bd8b-4d2e5ea00ed4', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (51, 'ping', 1798548029594, NULL, NULL, NULL, '{"count":2}', '0ed3dc4b-def2-42b5-9ace-165352fed83c', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (52, 'ping', 1798548029599, NULL, NULL, NULL, '{"count":2}', 'c9b41373-681a-490b-a281-55b26891c0c4', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (53, 'ping', 1798548029604, NULL, NULL, NULL, '{"count":2}', 'd8d23d24-3af7-41f1-bdc4-f9343d53ea33', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (54, 'ping', 1798548029610, NULL, NULL, NULL, '{"count":2}', '0fa19a12-12f1-476b-96e2-24b49f37861d', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (55, 'ping', 1798548029614, NULL, NULL, NULL, '{"count":2}', '7bfd0b93-0c68-4587-aa10-35bc8756333c', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (56, 'ping', 1798548029618, NULL, NULL, NULL, '{"count":2}', '37bfc7b0-270f-4fdc-93cd-12b749c0de51', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (57, 'ping', 1798548029622, NULL, NULL, NULL, '{"count":2}', '1b7264b8-d505-46fb-8a75-add6f8bd3686', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (58, 'ping', 1798548029625, NULL, NULL, NULL, '{"count":2}', '914ec259-99ae-412b-8e09-e3177058a97d', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (59, 'ping', 1798548029629, NULL, NULL, NULL, '{"count":2}', '564722be-4f5e-4a77-bd57-e4f7d4adc594', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (60, 'ping', 1798548029633, NULL, NULL, NULL, '{"count":2}', '2c90c803-d837-4626-be05-0b7a580b847b', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (61, 'ping', 1798548029645, NULL, NULL, NULL, '{"count":2}', '7a90b2f3-4189-49e2-aa69-0f034a8e1c5c', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (62, 'ping', 1798548029652, NULL, NULL, NULL, '{"count":2}', '45a1a86f-994b-4475-8aba-2e17f2b1b048', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (63, 'ping', 1798548029656, NULL, NULL, NULL, '{"count":2}', 'c6be5397-593c-4046-9416-2acbf3a822b0', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (64, 'ping', 1798548029665, NULL, NULL, NULL, '{"count":2}', 'afd3c1b8-6669-45fa-8aa7-2a18e1329031', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (65, 'ping', 1798548029681, NULL, NULL, NULL, '{"count":2}', '8b5f950f-62cc-40d8-8949-13058cfc54bd', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (66, 'ping', 1798548029691, NULL, NULL, NULL, '{"count":2}', '53832e9f-6f88-4b0e-8c1c-53867de43d04', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (67, 'ping', 1798548029704, NULL, NULL, NULL, '{"count":2}', '8b8473f3-ea76-4970-ba0d-f968ee85db41', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (68, 'ping', 1798548029713, NULL, NULL, NULL, '{"count":2}', '16c4be13-6bec-49f6-9d3b-d6e3000d4072', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (69, 'ping', 1798548029722, NULL, NULL, NULL, '{"count":2}', 'eca4eef6-deb2-483b-afcc-043acae92873', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (70, 'ping', 1798548029734, NULL, NULL, NULL, '{"count":2}', '8c02c015-bca8-4d3c-a172-2a10de9dd34c', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (71, 'ping', 1798548029747, NULL, NULL, NULL, '{"count":2}', '498ff0b3-66b0-408e-860e-5536235ee8be', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (72, 'ping', 1798548029752, NULL, NULL, NULL, '{"count":2}', '61a436b3-0c6f-47f5-8807-ce20258f37b6', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (73, 'ping', 1798548029759, NULL, NULL, NULL, '{"count":2}', 'fbacbf81-3a3a-465c-b610-848af65e4914', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (74, 'ping', 1798548029780, NULL, NULL, NULL, '{"count":2}', '6740345b-27e0-46d8-b002-27a433f49812', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (75, 'ping', 1798548029790, NULL, NULL, NULL, '{"count":2}', 'fdf86ff4-d3f9-47e3-8615-3ddc982a4202', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (76, 'ping', 1798548029800, NULL, NULL, NULL, '{"count":2}', '7d62034f-521a-4496-aa2e-7677c78d39d4', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (77, 'ping', 1798548029812, NULL, NULL, NULL, '{"count":2}', '70dd9442-af7e-4791-a8a7-8c9291a2706a', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (78, 'ping', 1798548029827, NULL, NULL, NULL, '{"count":2}', '48fcd65c-1905-48e5-acfd-d3373499a961', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (79, 'ping', 1798548029832, NULL, NULL, NULL, '{"count":2}', 'a833e6c4-ff60-4ff4-964b-4957c4cc3266', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (80, 'ping', 1798548029853, NULL, NULL, NULL, '{"count":2}', '95149c7e-8eb1-4581-902c-ae55cfec2494', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (81, 'ping', 1798548029858, NULL, NULL, NULL, '{"count":2}', 'e8ceaa96-99b1-483a-99de-2d830c719df5', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (82, 'ping', 1798548029868, NULL, NULL, NULL, '{"count":2}', '5129ece5-1162-42a3-9ac9-bb7bd795986b', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (83, 'ping', 1798548029884, NULL, NULL, NULL, '{"count":2}', '2175cf4f-40a8-46f1-aeb7-999ebe7d584b', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (84, 'ping', 1798548029904, NULL, NULL, NULL, '{"count":2}', '407c743a-03d8-4572-9724-0e5e724f8506', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (85, 'ping', 1798548029916, NULL, NULL, NULL, '{"count":2}', '64a15b24-436c-4525-aab0-0f9eead01441', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (86, 'ping', 1798548029927, NULL, NULL, NULL, '{"count":2}', '4a8beaf5-bb49-424d-a2cb-5eb2522c436a', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (87, 'ping', 1798548029936, NULL, NULL, NULL, '{"count":2}', '39c697e6-d1fb-483c-b259-71c68b1816f9', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (88, 'ping', 1798548029944, NULL, NULL, NULL, '{"count":2}', '3d5bb6e7-5d39-4ac2-9696-04d4915047a8', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (89, 'ping', 1798548029952, NULL, NULL, NULL, '{"count":2}', '6b123721-2e8f-4970-a5be-2bc21e8bd8d8', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (90, 'ping', 1798548029959, NULL, NULL, NULL, '{"count":2}', '1f3a247e-669d-4e02-8541-d2ceac8fe736', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (91, 'ping', 1798548029967, NULL, NULL, NULL, '{"count":2}', '0ba3a7a4-0e69-40c3-bc9b-f2696c8f5931', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (92, 'ping', 1798548029976, NULL, NULL, NULL, '{"count":2}', 'a3a5009c-7cd0-4b29-b413-cdc29cecb304', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (93, 'ping', 1798548029981, NULL, NULL, NULL, '{"count":2}', '3eb038b9-c095-4b9a-81ad-467554b28c4b', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (94, 'ping', 1798548029988, NULL, NULL, NULL, '{"count":2}', 'c83b9b19-4c80-4d81-9bc2-0b0c357f7225', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (95, 'ping', 1798548029999, NULL, NULL, NULL, '{"count":2}', 'b826b910-4433-471f-a25a-8f0785339b3f', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (96, 'ping', 1798548030006, NULL, NULL, NULL, '{"count":2}', '359f12e2-1c8b-4e56-b65a-04f1db4b261f', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (97, 'ping', 1798548030014, NULL, NULL, NULL, '{"count":2}', 'e2301c6a-734f-4c5b-a790-9d266564782e', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (98, 'ping', 1798548030018, NULL, NULL, NULL, '{"count":2}', '2f73cfb5-76f2-44cd-be14-3cf4f0ee2efe', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (99, 'ping', 1798548030023, NULL, NULL, NULL, '{"count":2}', 'e4c3368c-8bab-4ac0-9b4c-e9b8710bbbb5', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (100, 'ping', 1798548030028, NULL, NULL, NULL, '{"count":2}', '57b6f64d-6da3-47e9-81e1-c9993a53f8c6', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (101, 'ping', 1798548030047, NULL, NULL, NULL, '{"count":2}', '8a48e6ff-d118-42d5-b7fb-cbf2eb567dea', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (102, 'message:done', 1798548030164, NULL, 'session:gmail:inbox', '1d087dc4-8c77-42d3-b940-508aab9d745a', '{"sessionId":"gmail:inbox","messageId":"gmail-pubsub:20000000000002","trigger":"gmail:inbox","durationMs":48,"tokens":15,"spent":{"assistant":{"tokens":15,"inputTokens":10,"outputTokens":5,"costUsd":null}},"text":"old mail","reply":"re: old mail","agent":"assistant","channels":["chat"]}', NULL, NULL, '2026-12-29T12:40:30.115Z', 'old mail
re: old mail', NULL);
INSERT INTO events VALUES (103, 'problem:opened', 1798548030301, NULL, 'session:pages', 'f00ad010-2274-45ea-bf8a-78badf363e15', '{"subject":"channel:pager","cause":"HTTP 503: status 503"}', NULL, NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (104, 'problem:opened', 1798548030453, NULL, 'session:laptop', 'd0779166-cd11-49cd-acb0-73da401bda4d', '{"subject":"node:macbook","cause":"the node \"macbook\" is not connected"}', NULL, NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (105, 'backup:finished', 1798548030521, NULL, NULL, NULL, '{"name":"photos","notBefore":1798548630520}', '8a1392e6-104d-4ed1-8a4b-e7043ced374e', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (106, 'problem:opened', 1798548030529, NULL, NULL, NULL, '{"subject":"handler:backup:finished#1","cause":"it is too early"}', NULL, NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (107, 'problem:opened', 1798548030575, NULL, 'session:main', 'c6769c5d-b039-40e3-8011-efb255efd728', '{"subject":"channel:chat","cause":"HTTP 400: status 400"}', NULL, NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (108, 'message:dead', 1798548030575, NULL, 'session:main', 'cd68ff4a-3c5b-40c4-9b4b-1722bdc56147', '{"sessionId":"main","messageId":"webhook:in:bounced","trigger":"webhook:in","durationMs":38,"tokens":15,"spent":{"assistant":{"tokens":15,"inputTokens":10,"outputTokens":5,"costUsd":null}},"error":"HTTP 400: status 400","text":"bounced","reply":"re: bounced","agent":"assistant","subjects":["channel:chat"],"channels":[]}', NULL, NULL, '2026-12-29T12:40:30.537Z', 'bounced
re: bounced', NULL);
INSERT INTO events VALUES (109, 'message:done', 1798548030620, NULL, 'session:rouse:alerts', 'c55f2727-7853-4e50-9b13-9bba68a0f1df', '{"sessionId":"rouse:alerts","messageId":"alert:bb900ae5-67de-4544-92f0-fa0ae929c555","trigger":"alert","durationMs":26,"tokens":0,"text":"Rouse: channel:chat failed, and a message is dead.\nCause: HTTP 400: status 400\nWaiting: 0 messages.\nTo mend it: see why with `rouse messages list --status dead`, then run `rouse messages retry … [cut]","reply":"Rouse: channel:chat failed, and a message is dead.\nCause: HTTP 400: status 400\nWaiting: 0 messages.\nTo mend it: see why with `rouse messages list --status dead`, then run `rouse messages retry --status dead`, or `skip` to dismiss them","agent":"relay","channels":["alerts"]}', NULL, NULL, '2026-12-29T12:40:30.588Z', 'rouse: channel:chat failed, and a message is dead.
cause: http 400: status 400
waiting: 0 messages.
to mend it: see why with `rouse messages list --status dead`, then run `rouse messages retry --status dead`, or `skip` to dismiss them
rouse: channel:chat failed, and a message is dead.
cause: http 400: status 400
waiting: 0 messages.
to mend it: see why with `rouse messages list --status dead`, then run `rouse messages retry --status dead`, or `skip` to dismiss them', 'Rouse: channel:chat failed, and a message is dead.
Cause: HTTP 400: status 400
Waiting: 0 messages.
To mend it: see why with `rouse messages list --status dead`, then run `rouse messages retry --status dead`, or `skip` to dismiss them');
INSERT INTO events VALUES (110, 'problem:opened', 1798548030654, NULL, 'session:main', '41e7222c-2346-440c-86af-7413b6bd75f8', '{"subject":"agent:assistant","cause":"HTTP 400: status 400"}', NULL, NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (111, 'message:dead', 1798548030654, NULL, 'session:main', '3c4c38f7-3339-40f6-b04d-b63917f6677a', '{"sessionId":"main","messageId":"api:refused","trigger":"owner","durationMs":21,"tokens":0,"error":"HTTP 400: status 400","text":"refused","agent":"assistant","subjects":["agent:assistant"],"channels":[]}', NULL, NULL, '2026-12-29T12:40:30.633Z', 'refused
', NULL);
INSERT INTO events VALUES (112, 'message:done', 1798548030685, NULL, 'session:rouse:alerts', 'c975d5bb-f9f1-4e88-b71e-ec5784335e04', '{"sessionId":"rouse:alerts","messageId":"alert:5b12de2a-1ae7-440c-ab01-4cdad8aab07e","trigger":"alert","durationMs":13,"tokens":0,"text":"Rouse: agent:assistant failed, and a message is dead.\nCause: HTTP 400: status 400\nWaiting: 0 messages.\nTo mend it: see why with `rouse messages list --status dead`, then run `rouse messages ret… [cut]","reply":"Rouse: agent:assistant failed, and a message is dead.\nCause: HTTP 400: status 400\nWaiting: 0 messages.\nTo mend it: see why with `rouse messages list --status dead`, then run `rouse messages retry --status dead`, or `skip` to dismiss them","agent":"relay","channels":["alerts"]}', NULL, NULL, '2026-12-29T12:40:30.668Z', 'rouse: agent:assistant failed, and a message is dead.
cause: http 400: status 400
waiting: 0 messages.
to mend it: see why with `rouse messages list --status dead`, then run `rouse messages retry --status dead`, or `skip` to dismiss them
rouse: agent:assistant failed, and a message is dead.
cause: http 400: status 400
waiting: 0 messages.
to mend it: see why with `rouse messages list --status dead`, then run `rouse messages retry --status dead`, or `skip` to dismiss them', 'Rouse: agent:assistant failed, and a message is dead.
Cause: HTTP 400: status 400
Waiting: 0 messages.
To mend it: see why with `rouse messages list --status dead`, then run `rouse messages retry --status dead`, or `skip` to dismiss them');
INSERT INTO events VALUES (113, 'message:skipped', 1798548030731, NULL, 'session:main', '765ecccd-36c4-4de7-9974-2e4664fbee8c', '{"sessionId":"main","messageId":"api:skipped","trigger":"owner","durationMs":6,"tokens":0,"error":"skipped by command","text":"skipped","channels":[]}', NULL, NULL, '2026-12-29T12:40:30.725Z', 'skipped
', NULL);
CREATE TABLE problems (key TEXT PRIMARY KEY, problem TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO problems VALUES ('agent:assistant dead http_400', '{"subject":"agent:assistant","kind":"dead","code":"http_400","cause":"HTTP 400: status 400","key":"agent:assistant dead http_400","since":1798548030654,"alert":{"at":1798548030654,"place":1}}');
INSERT INTO problems VALUES ('channel:chat dead http_400', '{"subject":"channel:chat","kind":"dead","code":"http_400","cause":"HTTP 400: status 400","key":"channel:chat dead http_400","since":1798548030575,"alert":{"at":1798548030575,"place":1}}');
INSERT INTO problems VALUES ('channel:pager unavailable', '{"subject":"channel:pager","kind":"unavailable","code":"http_503","cause":"HTTP 503: status 503","key":"channel:pager unavailable","since":1798548030301,"alert":{"at":1798548930301,"place":1}}');
INSERT INTO problems VALUES ('handler:backup:finished#1 unavailable', '{"subject":"handler:backup:finished#1","kind":"unavailable","code":"early","cause":"it is too early","chain":["handler:backup:finished#1"],"key":"handler:backup:finished#1 unavailable","since":1798548030529,"alert":{"at":1798548930529,"place":1}}');
INSERT INTO problems VALUES ('node:macbook unavailable', '{"subject":"node:macbook","kind":"unavailable","code":"node_offline","cause":"the node \"macbook\" is not connected","fix":"run rouse connect macbook on that machine","key":"node:macbook unavailable","since":1798548030453,"alert":{"at":1798634430453,"place":1}}');
CREATE TABLE troubled (subject TEXT NOT NULL, source TEXT NOT NULL, key TEXT NOT NULL, waiting INTEGER,
    PRIMARY KEY (subject, source)) WITHOUT ROWID;
INSERT INTO troubled VALUES ('channel:pager', 'session:pages', 'channel:pager unavailable', 3);
INSERT INTO troubled VALUES ('handler:backup:finished#1', 'handler:backup:finished#1', 'handler:backup:finished#1 unavailable', 0);
INSERT INTO troubled VALUES ('node:macbook', 'session:laptop', 'node:macbook unavailable', 2);
CREATE TABLE queue (lane TEXT NOT NULL, place INTEGER NOT NULL, tries TEXT NOT NULL, item TEXT NOT NULL,
    PRIMARY KEY (lane, place)) WITHOUT ROWID;
INSERT INTO queue VALUES ('handler:backup:finished#1', 1, '{"since":1798548030522,"due":1798548630520,"failures":1,"strikes":0}', '{"event":{"id":"105","name":"backup:finished","data":{"name":"photos","notBefore":1798548630520},"timestamp":"2026-12-29T12:40:30.521Z"},"chain":["handler:backup:finished#1"]}');
CREATE INDEX named ON events (name);
CREATE TABLE last_notices (source TEXT PRIMARY KEY, notice TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO last_notices VALUES ('session:few-tokens', 'cfd4f722-f4f5-49fd-851c-0dcf92b3cab8');
INSERT INTO last_notices VALUES ('session:main', '33bdba89-7507-4f33-b321-5b46c4d85990');
INSERT INTO last_notices VALUES ('session:three-turns', '23c5e874-ea81-42dd-9a2f-b68b9a455d42');
CREATE TABLE sessions (seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, active_at INTEGER NOT NULL);
INSERT INTO sessions VALUES (1, 'main', 1798548029017);
INSERT INTO sessions VALUES (2, 'three-turns', 1798548029139);
INSERT INTO sessions VALUES (3, 'few-tokens', 1798548029246);
INSERT INTO sessions VALUES (4, 'gmail:inbox', 1798548030118);
INSERT INTO sessions VALUES (5, 'pages', 1798548030221);
INSERT INTO sessions VALUES (6, 'webhook:digest', 1798548030392);
INSERT INTO sessions VALUES (7, 'laptop', 1798548030429);
INSERT INTO sessions VALUES (8, 'rouse:alerts', 1798548030602);
CREATE INDEX active ON sessions (active_at);
CREATE TABLE alerts (lane TEXT NOT NULL, place INTEGER NOT NULL, tries TEXT NOT NULL, item TEXT NOT NULL,
    PRIMARY KEY (lane, place)) WITHOUT ROWID;
INSERT INTO alerts VALUES ('channel:pager unavailable', 1, '{"since":1798548030325,"due":1798548930301,"failures":0,"strikes":0}', '{"problem":{"subject":"channel:pager","kind":"unavailable","code":"http_503","cause":"HTTP 503: status 503","key":"channel:pager unavailable","since":1798548030301},"id":"d799e7b8-fb30-4b2c-95e8-680064b1a734"}');
INSERT INTO alerts VALUES ('handler:backup:finished#1 unavailable', 1, '{"since":1798548030529,"due":1798548930529,"failures":0,"strikes":0}', '{"problem":{"subject":"handler:backup:finished#1","kind":"unavailable","code":"early","cause":"it is too early","chain":["handler:backup:finished#1"],"key":"handler:backup:finished#1 unavailable","since":1798548030529},"id":"3e292567-97f5-4889-a355-3192753b2268"}');
INSERT INTO alerts VALUES ('node:macbook unavailable', 1, '{"since":1798548030460,"due":1798634430453,"failures":0,"strikes":0}', '{"problem":{"subject":"node:macbook","kind":"unavailable","code":"node_offline","cause":"the node \"macbook\" is not connected","fix":"run rouse connect macbook on that machine","key":"node:macbook unavailable","since":1798548030453},"id":"dc99dacf-457a-489a-90a3-c8ee87163c43"}');
CREATE INDEX keyed ON events (key) WHERE key IS NOT NULL;
CREATE INDEX endings ON events (data ->> 'messageId') WHERE name GLOB 'message:*';
CREATE TABLE posts (channel TEXT, chat TEXT, anchor TEXT, session TEXT NOT NULL, agent TEXT, at INTEGER NOT NULL,
      PRIMARY KEY (channel, chat, anchor)) WITHOUT ROWID;
CREATE INDEX posted ON posts (at);
CREATE INDEX dead ON events (name) WHERE name = 'message:dead' AND is_past IS NULL;
CREATE TABLE usage (day TEXT, "trigger" TEXT, agent TEXT, turns INTEGER, unpricedTurns INTEGER, tokens INTEGER,
    inputTokens INTEGER, outputTokens INTEGER, costUsd REAL, PRIMARY KEY (day, "trigger", agent)) WITHOUT ROWID;
INSERT INTO usage VALUES ('2026-12-29', 'owner', 'assistant', 1, 1, 15, 10, 5, 0.0);
INSERT INTO usage VALUES ('2026-12-29', 'owner', 'few-tokens', 2, 2, 30, 20, 10, 0.0);
INSERT INTO usage VALUES ('2026-12-29', 'owner', 'three-turns', 2, 2, 30, 20, 10, 0.0);
INSERT INTO usage VALUES ('2026-12-29', 'webhook:in', 'assistant', 1, 1, 15, 10, 5, 0.0);
CREATE TABLE holdings (holding TEXT NOT NULL, session TEXT NOT NULL, unfinished INTEGER NOT NULL, newest TEXT NOT NULL,
    PRIMARY KEY (holding, session)) WITHOUT ROWID;
INSERT INTO holdings VALUES ('dead', 'main', 0, '[]');
INSERT INTO holdings VALUES ('skipped', 'main', 0, '[]');
INSERT INTO holdings VALUES ('unfinished', 'laptop', 2, '[{"id":"api:laptop 2","status":"queued","chatId":"laptop","trigger":"owner","timestamp":"2026-12-29T12:40:30.500Z","text":"laptop 2","reply":null,"error":null},{"id":"api:laptop 1","status":"queued","chatId":"laptop","trigger":"owner","timestamp":"2026-12-29T12:40:30.422Z","text":"laptop 1","reply":null,"error":"the node \"macbook\" is not connected"}]');
INSERT INTO holdings VALUES ('unfinished', 'main', 5, '[{"id":"webhook:in:e06ffb6379bccb50a39fdd9bc7f619c2b512bd6eaeff5a53ba0179d1ec44863c","status":"queued","chatId":"main","trigger":"webhook:in","timestamp":"2026-12-29T12:40:30.754Z","text":"queued 3","reply":null,"error":null},{"id":"cron:briefing:manual:fb88f0bd-36a4-4f5b-bcfe-1de770249c34","status":"queued","chatId":"main","trigger":"cron:briefing","timestamp":"2026-12-29T12:40:30.747Z","text":"briefing","reply":null,"error":null},{"id":"api:queued 2","status":"queued","chatId":"main","trigger":"owner","timestamp":"2026-12-29T12:40:30.741Z","text":"queued 2","reply":null,"error":null},{"id":"webhook:in:c0eed028ea232f1dc0d180ec7a902f44d5579a63b0ea8b383b8b5db3776fb6e2","status":"queued","chatId":"main","trigger":"webhook:in","timestamp":"2026-12-29T12:40:30.716Z","text":"queued 1","reply":null,"error":null},{"id":"webhook:in:117b48570e0122b8c42ee601f86b652c1e747d596b895d4a51c75f11ad852309","status":"running","chatId":"main","trigger":"webhook:in","timestamp":"2026-12-29T12:40:30.696Z","text":"cut off","reply":null,"error":null}]');
INSERT INTO holdings VALUES ('unfinished', 'pages', 3, '[{"id":"webhook:page:16283f82099f2d369b0fa47dbfd41b307fc73ac8d730fc995cd2887814ad274d","status":"replying","chatId":"pages","trigger":"webhook:page","timestamp":"2026-12-29T12:40:30.271Z","text":"page 3","reply":"re: page 3","error":null},{"id":"webhook:page-and-chat:e49b3988b52f0294eefe8339cd73ed82847ff40c1dfcabbe2ef4da1875ab7f98","status":"replying","chatId":"pages","trigger":"webhook:page-and-chat","timestamp":"2026-12-29T12:40:30.239Z","text":"page 2","reply":"re: page 2","error":null},{"id":"webhook:page:0621a1c111cfd4554a172d9ecd490a9a8d6e4e66e0f444491b716fb1d00ab1b9","status":"replying","chatId":"pages","trigger":"webhook:page","timestamp":"2026-12-29T12:40:30.200Z","text":"page 1","reply":"re: page 1","error":"HTTP 503: status 503"}]');
INSERT INTO holdings VALUES ('unfinished', 'webhook:digest', 2, '[{"id":"webhook:digest:1a0c01a1b1a629f8c18715ee7dae561dc89d62984d754f98987b55ce0672537b","status":"queued","chatId":"webhook:digest","trigger":"webhook:digest","timestamp":"2026-12-29T12:40:30.416Z","text":"digest 2","reply":null,"error":null},{"id":"webhook:digest:e5c7990e38adf52e1f932c333f130278326106a58f4bb0b88c698d80d0c9aa87","status":"queued","chatId":"webhook:digest","trigger":"webhook:digest","timestamp":"2026-12-29T12:40:30.378Z","text":"digest 1","reply":null,"error":null}]');

-- file: deno/EventBus-2ef31844974fffbb3b644d3d68f31e4111c1b256c12f4d83530701881aef70f7.sqlite
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('schemaVersion', '1');
INSERT INTO meta VALUES ('signs', '{"webhook:in":{"secret":{"checksum":"b0e10193"}},"webhook:page":{"secret":{"checksum":"b0e10193"}},"webhook:page-and-chat":{"secret":{"checksum":"b0e10193"}},"webhook:digest":{"secret":{"checksum":"b0e10193"}},"gmail:inbox":{}}');
CREATE TABLE notices (seq INTEGER PRIMARY KEY, notice TEXT NOT NULL);
CREATE TABLE arrivals (
      seq INTEGER PRIMARY KEY, key TEXT NOT NULL, trigger TEXT NOT NULL, at INTEGER NOT NULL, outcome TEXT NOT NULL,
      count INTEGER, bytes INTEGER NOT NULL, event TEXT NOT NULL, reason TEXT, routing TEXT, context TEXT, payload TEXT
    );
INSERT INTO arrivals VALUES (179854802886200, '6c265f1c-8fd7-4de8-ac49-d0d7a30473d9', 'webhook:in', 1798548028862, 'accepted', NULL, 295, '', NULL, '{"sessionId":"main","messageId":"webhook:in:done","agent":"assistant","channels":["chat"],"textChecksum":"26f38071"}', '{"arrival":{"id":"done","timestamp":"2026-12-29T12:40:28.845Z","scope":{"payload":null,"event":""},"raw":{"triggerType":"webhook","webhookId":"in","payload":null},"types":[],"pings":[],"handling":{},"isProven":true},"roots":["payload","event"],"root":"payload","rawKey":"payload"}', NULL);
INSERT INTO arrivals VALUES (179854803011800, '7d08870a-d7a1-4cc0-9b04-22480921b4d2', 'gmail:inbox', 1798548030118, 'accepted', NULL, 454, 'mail', NULL, '{"sessionId":"gmail:inbox","messageId":"gmail-pubsub:20000000000002","agent":"assistant","channels":["chat"],"textChecksum":"e44471b1"}', '{"arrival":{"id":"20000000000002","timestamp":"2026-12-29T12:40:30.115Z","scope":{"mail":null},"raw":{"triggerType":"gmail","messageId":"20000000000002","historyId":"9007199254740996"},"handling":{"accounts":["inbox"]},"labelIds":["INBOX","UNREAD"]},"roots":["mail"],"root":"mail"}', '{"id":"20000000000002","threadId":"t20000000000002","from":"sender@example.org","to":"me@example.com","subject":"old mail","snippet":"Some text","labels":["INBOX","UNREAD"]}');
INSERT INTO arrivals VALUES (179854803022100, '1aac5584-21ab-4086-b8fe-da9d2f4972ef', 'webhook:page', 1798548030221, 'accepted', NULL, 359, '', NULL, '{"sessionId":"pages","messageId":"webhook:page:0621a1c111cfd4554a172d9ecd490a9a8d6e4e66e0f444491b716fb1d00ab1b9","agent":"assistant","channels":["pager"],"textChecksum":"828491a9"}', '{"arrival":{"id":"0621a1c111cfd4554a172d9ecd490a9a8d6e4e66e0f444491b716fb1d00ab1b9","timestamp":"2026-12-29T12:40:30.200Z","scope":{"payload":null,"event":""},"raw":{"triggerType":"webhook","webhookId":"page","payload":null},"types":[],"pings":[],"handling":{},"isProven":true},"roots":["payload","event"],"root":"payload","rawKey":"payload"}', NULL);
INSERT INTO arrivals VALUES (179854803024800, '095b7b04-27fa-4756-b31a-57500abc06c6', 'webhook:page-and-chat', 1798548030248, 'accepted', NULL, 368, '', NULL, '{"sessionId":"pages","messageId":"webhook:page-and-chat:e49b3988b52f0294eefe8339cd73ed82847ff40c1dfcabbe2ef4da1875ab7f98","agent":"assistant","channels":["chat","pager"],"textChecksum":"7f848cf0"}', '{"arrival":{"id":"e49b3988b52f0294eefe8339cd73ed82847ff40c1dfcabbe2ef4da1875ab7f98","timestamp":"2026-12-29T12:40:30.239Z","scope":{"payload":null,"event":""},"raw":{"triggerType":"webhook","webhookId":"page-and-chat","payload":null},"types":[],"pings":[],"handling":{},"isProven":true},"roots":["payload","event"],"root":"payload","rawKey":"payload"}', NULL);
INSERT INTO arrivals VALUES (179854803027200, '4852c53c-a0d2-436b-8b62-26326f6ea216', 'webhook:page', 1798548030272, 'accepted', NULL, 359, '', NULL, '{"sessionId":"pages","messageId":"webhook:page:16283f82099f2d369b0fa47dbfd41b307fc73ac8d730fc995cd2887814ad274d","agent":"assistant","channels":["pager"],"textChecksum":"80848e83"}', '{"arrival":{"id":"16283f82099f2d369b0fa47dbfd41b307fc73ac8d730fc995cd2887814ad274d","timestamp":"2026-12-29T12:40:30.271Z","scope":{"payload":null,"event":""},"raw":{"triggerType":"webhook","webhookId":"page","payload":null},"types":[],"pings":[],"handling":{},"isProven":true},"roots":["payload","event"],"root":"payload","rawKey":"payload"}', NULL);
INSERT INTO arrivals VALUES (179854803039200, 'd5402e2f-374a-4b08-8464-773846a02f77', 'webhook:digest', 1798548030392, 'accepted', NULL, 363, '', NULL, '{"sessionId":"webhook:digest","messageId":"webhook:digest:e5c7990e38adf52e1f932c333f130278326106a58f4bb0b88c698d80d0c9aa87","agent":"assistant","channels":["chat"],"digest":"1h","textChecksum":"e9dc20c2"}', '{"arrival":{"id":"e5c7990e38adf52e1f932c333f130278326106a58f4bb0b88c698d80d0c9aa87","timestamp":"2026-12-29T12:40:30.378Z","scope":{"payload":null,"event":""},"raw":{"triggerType":"webhook","webhookId":"digest","payload":null},"types":[],"pings":[],"handling":{},"isProven":true},"roots":["payload","event"],"root":"payload","rawKey":"payload"}', NULL);
INSERT INTO arrivals VALUES (179854803041900, 'aaf28674-5fee-4100-af0b-4299a218f758', 'webhook:digest', 1798548030419, 'accepted', NULL, 363, '', NULL, '{"sessionId":"webhook:digest","messageId":"webhook:digest:1a0c01a1b1a629f8c18715ee7dae561dc89d62984d754f98987b55ce0672537b","agent":"assistant","channels":["chat"],"digest":"1h","textChecksum":"e8dc1f2f"}', '{"arrival":{"id":"1a0c01a1b1a629f8c18715ee7dae561dc89d62984d754f98987b55ce0672537b","timestamp":"2026-12-29T12:40:30.416Z","scope":{"payload":null,"event":""},"raw":{"triggerType":"webhook","webhookId":"digest","payload":null},"types":[],"pings":[],"handling":{},"isProven":true},"roots":["payload","event"],"root":"payload","rawKey":"payload"}', NULL);
INSERT INTO arrivals VALUES (179854803054200, 'c286c166-d000-4060-bf7a-a179922c3afe', 'webhook:in', 1798548030542, 'accepted', NULL, 301, '', NULL, '{"sessionId":"main","messageId":"webhook:in:bounced","agent":"assistant","channels":["chat"],"textChecksum":"3e7a1e1b"}', '{"arrival":{"id":"bounced","timestamp":"2026-12-29T12:40:30.537Z","scope":{"payload":null,"event":""},"raw":{"triggerType":"webhook","webhookId":"in","payload":null},"types":[],"pings":[],"handling":{},"isProven":true},"roots":["payload","event"],"root":"payload","rawKey":"payload"}', NULL);
INSERT INTO arrivals VALUES (179854803069900, '133cec6c-eab8-4bb0-afd6-68e838f989e3', 'webhook:in', 1798548030699, 'accepted', NULL, 358, '', NULL, '{"sessionId":"main","messageId":"webhook:in:117b48570e0122b8c42ee601f86b652c1e747d596b895d4a51c75f11ad852309","agent":"assistant","channels":["chat"],"textChecksum":"f56fa7be"}', '{"arrival":{"id":"117b48570e0122b8c42ee601f86b652c1e747d596b895d4a51c75f11ad852309","timestamp":"2026-12-29T12:40:30.696Z","scope":{"payload":null,"event":""},"raw":{"triggerType":"webhook","webhookId":"in","payload":null},"types":[],"pings":[],"handling":{},"isProven":true},"roots":["payload","event"],"root":"payload","rawKey":"payload"}', NULL);
INSERT INTO arrivals VALUES (179854803071700, '2d8a49f4-872a-41ab-a13a-7269f212610f', 'webhook:in', 1798548030717, 'accepted', NULL, 359, '', NULL, '{"sessionId":"main","messageId":"webhook:in:c0eed028ea232f1dc0d180ec7a902f44d5579a63b0ea8b383b8b5db3776fb6e2","agent":"assistant","channels":["chat"],"textChecksum":"5ac46457"}', '{"arrival":{"id":"c0eed028ea232f1dc0d180ec7a902f44d5579a63b0ea8b383b8b5db3776fb6e2","timestamp":"2026-12-29T12:40:30.716Z","scope":{"payload":null,"event":""},"raw":{"triggerType":"webhook","webhookId":"in","payload":null},"types":[],"pings":[],"handling":{},"isProven":true},"roots":["payload","event"],"root":"payload","rawKey":"payload"}', NULL);
INSERT INTO arrivals VALUES (179854803075700, '50d79a55-ee12-4062-9e0f-e0ffeacf5cca', 'webhook:in', 1798548030757, 'accepted', NULL, 359, '', NULL, '{"sessionId":"main","messageId":"webhook:in:e06ffb6379bccb50a39fdd9bc7f619c2b512bd6eaeff5a53ba0179d1ec44863c","agent":"assistant","channels":["chat"],"textChecksum":"5cc4677d"}', '{"arrival":{"id":"e06ffb6379bccb50a39fdd9bc7f619c2b512bd6eaeff5a53ba0179d1ec44863c","timestamp":"2026-12-29T12:40:30.754Z","scope":{"payload":null,"event":""},"raw":{"triggerType":"webhook","webhookId":"in","payload":null},"types":[],"pings":[],"handling":{},"isProven":true},"roots":["payload","event"],"root":"payload","rawKey":"payload"}', NULL);

-- file: deno/Mailbox-7d99889bff7be1f76b46aaeadfbbd29c525df88f1158232d16d4c47977b5289c.sqlite
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('schemaVersion', '1');
CREATE TABLE notices (seq INTEGER PRIMARY KEY, notice TEXT NOT NULL);
CREATE TABLE backlog (lane TEXT NOT NULL, place INTEGER NOT NULL, tries TEXT NOT NULL, item TEXT NOT NULL,
    PRIMARY KEY (lane, place)) WITHOUT ROWID;

-- file: deno/Mailbox-caadbcffec9038112a5642fc15e5aa67de8723f20d00d02cf27d39b708070d2c.sqlite
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('cursor', '{"address":"me@example.com","startedAt":1798548028815,"historyId":"9007199254740996","listedAt":1798548030067}');
INSERT INTO meta VALUES ('hourlyAt', '1798551628815');
INSERT INTO meta VALUES ('prunedAt', '1798548030119');
INSERT INTO meta VALUES ('quotaPaidAt', '1798548030830');
INSERT INTO meta VALUES ('registration', '{"subject":"projects/my-project/topics/gmail-events INBOX","renewAt":1798634428949}');
INSERT INTO meta VALUES ('schemaVersion', '2');
CREATE TABLE listed (position INTEGER PRIMARY KEY, id TEXT NOT NULL, historyId TEXT,
    failures INTEGER NOT NULL DEFAULT 0, due INTEGER NOT NULL DEFAULT 0);
CREATE TABLE dispatched (id TEXT PRIMARY KEY, at INTEGER NOT NULL) WITHOUT ROWID;
INSERT INTO dispatched VALUES ('20000000000002', 1798548030119);
CREATE TABLE notices (seq INTEGER PRIMARY KEY, notice TEXT NOT NULL);

-- file: deno/NodeLink-26b47209413e5776b8a32b9ef89bb47312a75875bf475d39a78e5ae4dcc095f3.sqlite
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('schemaVersion', '2');
CREATE TABLE notices (seq INTEGER PRIMARY KEY, notice TEXT NOT NULL);
CREATE TABLE sleepers (session TEXT PRIMARY KEY) WITHOUT ROWID;

-- file: deno/Scheduler-0d6e4079e36703ebd37c00722f5891d28b0e2811dc114b129215123adcce3605.sqlite
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('file', '"[\"Etc/GMT+6\",[[\"briefing\",true,\"0 12 * * *||Etc/GMT+6\"],[\"disabled\",true,\"0 12 * * *||Etc/GMT+6\"]]]"');
INSERT INTO meta VALUES ('schemaVersion', '2');
CREATE TABLE jobs (id TEXT PRIMARY KEY, spec TEXT, by_agent INTEGER NOT NULL, timing TEXT NOT NULL,
    file_enabled INTEGER, enabled INTEGER NOT NULL, next_run INTEGER, due INTEGER, failures INTEGER NOT NULL DEFAULT 0,
    last_message TEXT, last_session TEXT, added_at INTEGER, has_run INTEGER) WITHOUT ROWID;
INSERT INTO jobs VALUES ('added', '{"id":"added","enabled":true,"schedule":"0 12 * * *","message":"added","missed":"once"}', 0, '0 12 * * *||Etc/GMT+6', NULL, 1, 1798567200000, 1798567200000, 0, NULL, NULL, 1798548030184, NULL);
INSERT INTO jobs VALUES ('briefing', NULL, 0, '0 12 * * *||Etc/GMT+6', 1, 1, 1798567200000, 1798567200000, 0, NULL, NULL, 1798548028641, NULL);
INSERT INTO jobs VALUES ('disabled', NULL, 0, '0 12 * * *||Etc/GMT+6', 1, 0, NULL, NULL, 0, NULL, NULL, 1798548028642, NULL);
CREATE INDEX jobs_due ON jobs (due) WHERE due IS NOT NULL;
CREATE INDEX jobs_by_agent ON jobs (by_agent) WHERE by_agent = 1;
CREATE TABLE notices (seq INTEGER PRIMARY KEY, notice TEXT NOT NULL);
CREATE TABLE revisions (lane TEXT NOT NULL, place INTEGER NOT NULL, tries TEXT NOT NULL, item TEXT NOT NULL,
    PRIMARY KEY (lane, place)) WITHOUT ROWID;

-- file: deno/Session-011a20d1cb930a996e3d333179ee2c76ff3df60065402530ffa204d26ce5af6b.sqlite
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('followed', 'true');
INSERT INTO meta VALUES ('schemaVersion', '2');
CREATE TABLE messages (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, status TEXT NOT NULL, lane TEXT, held_until INTEGER NOT NULL,
    ended_at INTEGER, progress TEXT NOT NULL, envelope TEXT NOT NULL, raw TEXT NOT NULL);
INSERT INTO messages VALUES (1, 'api:three-turns 1', 'done', NULL, 0, 1798548029060, '{"tries":{"since":1798548029032,"due":0,"failures":0,"strikes":0},"attempts":[{"at":"2026-12-29T12:40:29.046Z","subject":"agent:three-turns","durationMs":14}],"deliveries":[],"toolCalls":[],"tokens":15,"agent":"three-turns","held":{"three-turns":{"strikes":0}},"costUsd":null,"model":"scripted","reply":{"text":"re: three-turns 1","outside":[]},"reportedTokens":15}', '{"message":{"id":"api:three-turns 1","channel":"api","peerId":"owner","chatId":"three-turns","text":"three-turns 1","timestamp":"2026-12-29T12:40:29.027Z"},"handling":{"trigger":"owner","replyTo":[],"outside":[]}}', '{"text":"three-turns 1","id":"three-turns 1"}');
INSERT INTO messages VALUES (2, 'api:three-turns 2', 'done', NULL, 0, 1798548029138, '{"tries":{"since":1798548029112,"due":0,"failures":0,"strikes":0},"attempts":[{"at":"2026-12-29T12:40:29.123Z","subject":"agent:three-turns","durationMs":15}],"deliveries":[],"toolCalls":[],"tokens":15,"agent":"three-turns","held":{"three-turns":{"strikes":0}},"costUsd":null,"model":"scripted","reply":{"text":"re: three-turns 2","outside":[]},"reportedTokens":15}', '{"message":{"id":"api:three-turns 2","channel":"api","peerId":"owner","chatId":"three-turns","text":"three-turns 2","timestamp":"2026-12-29T12:40:29.112Z"},"handling":{"trigger":"owner","replyTo":[],"outside":[]}}', '{"text":"three-turns 2","id":"three-turns 2"}');
CREATE INDEX waiting ON messages (lane) WHERE lane IS NOT NULL;
CREATE TABLE queue (lane TEXT NOT NULL, place INTEGER NOT NULL, tries TEXT NOT NULL, item TEXT NOT NULL,
    PRIMARY KEY (lane, place)) WITHOUT ROWID;
CREATE TABLE notices (seq INTEGER PRIMARY KEY, notice TEXT NOT NULL);
CREATE INDEX by_status ON messages (status) WHERE status IN ('asking', 'replying', 'silent', 'skipped', 'dead');
CREATE TABLE overflow (id TEXT NOT NULL, start INTEGER NOT NULL, json TEXT NOT NULL, PRIMARY KEY (id, start));
CREATE TABLE steps (id TEXT NOT NULL, place INTEGER NOT NULL, piece INTEGER NOT NULL, json TEXT NOT NULL,
    PRIMARY KEY (id, place, piece)) WITHOUT ROWID;
CREATE TRIGGER forget AFTER DELETE ON messages
    BEGIN DELETE FROM overflow WHERE id = old.id; DELETE FROM steps WHERE id = old.id; END;
CREATE TABLE errands (lane TEXT NOT NULL, place INTEGER NOT NULL, tries TEXT NOT NULL, item TEXT NOT NULL,
    PRIMARY KEY (lane, place)) WITHOUT ROWID;

-- file: deno/Session-0d6e4079e36703ebd37c00722f5891d28b0e2811dc114b129215123adcce3605.sqlite
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('followed', 'true');
INSERT INTO meta VALUES ('schemaVersion', '2');
CREATE TABLE messages (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, status TEXT NOT NULL, lane TEXT, held_until INTEGER NOT NULL,
    ended_at INTEGER, progress TEXT NOT NULL, envelope TEXT NOT NULL, raw TEXT NOT NULL);
INSERT INTO messages VALUES (1, 'webhook:in:done', 'done', NULL, 0, 1798548028972, '{"tries":{"since":1798548028854,"due":0,"failures":0,"strikes":0},"attempts":[{"at":"2026-12-29T12:40:28.889Z","subject":"agent:assistant","durationMs":52},{"at":"2026-12-29T12:40:28.944Z","subject":"channel:chat","durationMs":21}],"deliveries":[{"channel":"chat","status":"sent","sentParts":1}],"toolCalls":[],"tokens":15,"agent":"assistant","held":{"assistant":{"strikes":0}},"exposure":"message","costUsd":null,"model":"scripted","reply":{"text":"re: done","outside":[]},"settings":{"chat":"187fb32b"},"places":{"channel:chat":1},"reportedTokens":15}', '{"message":{"id":"webhook:in:done","channel":"internal:webhook","peerId":"system","chatId":"main","text":"done","timestamp":"2026-12-29T12:40:28.845Z"},"handling":{"trigger":"webhook:in","skills":[],"outside":[[0,4]],"warnings":[]}}', '{"triggerType":"webhook","webhookId":"in","payload":{"text":"done"}}');
INSERT INTO messages VALUES (2, 'api:silent', 'silent', NULL, 0, 1798548029017, '{"tries":{"since":1798548028998,"due":0,"failures":0,"strikes":0},"attempts":[{"at":"2026-12-29T12:40:29.009Z","subject":"agent:assistant","durationMs":8}],"deliveries":[],"toolCalls":[],"tokens":15,"agent":"assistant","held":{"assistant":{"strikes":0}},"exposure":"history","costUsd":null,"model":"scripted","reply":{"text":"[SILENT]","outside":[]},"reportedTokens":15}', '{"message":{"id":"api:silent","channel":"api","peerId":"owner","chatId":"main","text":"silent","timestamp":"2026-12-29T12:40:28.998Z"},"handling":{"trigger":"owner","replyTo":[],"outside":[]}}', '{"text":"silent","id":"silent"}');
INSERT INTO messages VALUES (3, 'webhook:in:bounced', 'dead', NULL, 0, 1798548030575, '{"tries":{"since":1798548030537,"due":0,"failures":0,"strikes":0},"attempts":[{"at":"2026-12-29T12:40:30.549Z","subject":"agent:assistant","durationMs":8},{"at":"2026-12-29T12:40:30.558Z","subject":"channel:chat","durationMs":16,"error":"HTTP 400: status 400"}],"deliveries":[{"channel":"chat","status":"dead","sentParts":0,"error":"HTTP 400: status 400"}],"toolCalls":[],"tokens":15,"agent":"assistant","held":{"assistant":{"strikes":0}},"exposure":"message","costUsd":null,"model":"scripted","reply":{"text":"re: bounced","outside":[]},"settings":{"chat":"187fb32b"},"places":{"channel:chat":1},"error":"HTTP 400: status 400","reportedTokens":15}', '{"message":{"id":"webhook:in:bounced","channel":"internal:webhook","peerId":"system","chatId":"main","text":"bounced","timestamp":"2026-12-29T12:40:30.537Z"},"handling":{"trigger":"webhook:in","skills":[],"outside":[[0,7]],"warnings":[]}}', '{"triggerType":"webhook","webhookId":"in","payload":{"text":"bounced"}}');
INSERT INTO messages VALUES (4, 'api:refused', 'dead', NULL, 0, 1798548030654, '{"tries":{"since":1798548030633,"due":0,"failures":0,"strikes":0},"attempts":[{"at":"2026-12-29T12:40:30.644Z","subject":"agent:assistant","durationMs":10,"error":"HTTP 400: status 400"}],"deliveries":[],"toolCalls":[],"tokens":0,"agent":"assistant","held":{"assistant":{"strikes":0}},"exposure":"history","error":"HTTP 400: status 400","reportedTokens":0}', '{"message":{"id":"api:refused","channel":"api","peerId":"owner","chatId":"main","text":"refused","timestamp":"2026-12-29T12:40:30.633Z"},"handling":{"trigger":"owner","replyTo":[],"outside":[]}}', '{"text":"refused","id":"refused"}');
INSERT INTO messages VALUES (5, 'webhook:in:117b48570e0122b8c42ee601f86b652c1e747d596b895d4a51c75f11ad852309', 'running', '', 0, NULL, '{"tries":{"since":1798548030696,"due":0,"failures":0,"strikes":0,"startedAt":1798548030704},"attempts":[],"deliveries":[],"toolCalls":[],"tokens":0,"agent":"assistant","held":{"assistant":{"strikes":0}}}', '{"message":{"id":"webhook:in:117b48570e0122b8c42ee601f86b652c1e747d596b895d4a51c75f11ad852309","channel":"internal:webhook","peerId":"system","chatId":"main","text":"cut off","timestamp":"2026-12-29T12:40:30.696Z"},"handling":{"trigger":"webhook:in","skills":[],"outside":[[0,7]],"warnings":[]}}', '{"triggerType":"webhook","webhookId":"in","payload":{"text":"cut off"}}');
INSERT INTO messages VALUES (6, 'webhook:in:c0eed028ea232f1dc0d180ec7a902f44d5579a63b0ea8b383b8b5db3776fb6e2', 'queued', '', 0, NULL, '{"tries":{"since":1798548030716,"due":0,"failures":0,"strikes":0},"attempts":[],"deliveries":[],"toolCalls":[],"tokens":0}', '{"message":{"id":"webhook:in:c0eed028ea232f1dc0d180ec7a902f44d5579a63b0ea8b383b8b5db3776fb6e2","channel":"internal:webhook","peerId":"system","chatId":"main","text":"queued 1","timestamp":"2026-12-29T12:40:30.716Z"},"handling":{"trigger":"webhook:in","skills":[],"outside":[[0,8]],"warnings":[]}}', '{"triggerType":"webhook","webhookId":"in","payload":{"text":"queued 1"}}');
INSERT INTO messages VALUES (7, 'api:skipped', 'skipped', NULL, 0, 1798548030731, '{"tries":{"since":1798548030725,"due":0,"failures":0,"strikes":0},"attempts":[],"deliveries":[],"toolCalls":[],"tokens":0,"error":"skipped by command","reportedTokens":0}', '{"message":{"id":"api:skipped","channel":"api","peerId":"owner","chatId":"main","text":"skipped","timestamp":"2026-12-29T12:40:30.725Z"},"handling":{"trigger":"owner","replyTo":[],"outside":[]}}', '{"text":"skipped","id":"skipped"}');
INSERT INTO messages VALUES (8, 'api:queued 2', 'queued', '', 0, NULL, '{"tries":{"since":1798548030741,"due":0,"failures":0,"strikes":0},"attempts":[],"deliveries":[],"toolCalls":[],"tokens":0}', '{"message":{"id":"api:queued 2","channel":"api","peerId":"owner","chatId":"main","text":"queued 2","timestamp":"2026-12-29T12:40:30.741Z"},"handling":{"trigger":"owner","replyTo":[],"outside":[]}}', '{"text":"queued 2","id":"queued 2"}');
INSERT INTO messages VALUES (9, 'cron:briefing:manual:fb88f0bd-36a4-4f5b-bcfe-1de770249c34', 'queued', '', 0, NULL, '{"tries":{"since":1798548030748,"due":0,"failures":0,"strikes":0},"attempts":[],"deliveries":[],"toolCalls":[],"tokens":0}', '{"message":{"id":"cron:briefing:manual:fb88f0bd-36a4-4f5b-bcfe-1de770249c34","channel":"internal:cron","peerId":"system","chatId":"main","text":"briefing","timestamp":"2026-12-29T12:40:30.747Z"},"handling":{"trigger":"cron:briefing","outside":[],"warnings":[]}}', '{"triggerType":"cron","jobId":"briefing"}');
INSERT INTO messages VALUES (10, 'webhook:in:e06ffb6379bccb50a39fdd9bc7f619c2b512bd6eaeff5a53ba0179d1ec44863c', 'queued', '', 0, NULL, '{"tries":{"since":1798548030754,"due":0,"failures":0,"strikes":0},"attempts":[],"deliveries":[],"toolCalls":[],"tokens":0}', '{"message":{"id":"webhook:in:e06ffb6379bccb50a39fdd9bc7f619c2b512bd6eaeff5a53ba0179d1ec44863c","channel":"internal:webhook","peerId":"system","chatId":"main","text":"queued 3","timestamp":"2026-12-29T12:40:30.754Z"},"handling":{"trigger":"webhook:in","skills":[],"outside":[[0,8]],"warnings":[]}}', '{"triggerType":"webhook","webhookId":"in","payload":{"text":"queued 3"}}');
CREATE INDEX waiting ON messages (lane) WHERE lane IS NOT NULL;
CREATE TABLE queue (lane TEXT NOT NULL, place INTEGER NOT NULL, tries TEXT NOT NULL, item TEXT NOT NULL,
    PRIMARY KEY (lane, place)) WITHOUT ROWID;
CREATE TABLE notices (seq INTEGER PRIMARY KEY, notice TEXT NOT NULL);
CREATE INDEX by_status ON messages (status) WHERE status IN ('asking', 'replying', 'silent', 'skipped', 'dead');
CREATE TABLE overflow (id TEXT NOT NULL, start INTEGER NOT NULL, json TEXT NOT NULL, PRIMARY KEY (id, start));
CREATE TABLE steps (id TEXT NOT NULL, place INTEGER NOT NULL, piece INTEGER NOT NULL, json TEXT NOT NULL,
    PRIMARY KEY (id, place, piece)) WITHOUT ROWID;
CREATE TRIGGER forget AFTER DELETE ON messages
    BEGIN DELETE FROM overflow WHERE id = old.id; DELETE FROM steps WHERE id = old.id; END;
CREATE TABLE errands (lane TEXT NOT NULL, place INTEGER NOT NULL, tries TEXT NOT NULL, item TEXT NOT NULL,
    PRIMARY KEY (lane, place)) WITHOUT ROWID;

-- file: deno/Session-42fa228330a243f28835fac9e71013e998b337055d1cfc881938de6398fa8234.sqlite
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('followed', 'true');
INSERT INTO meta VALUES ('schemaVersion', '2');
CREATE TABLE messages (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, status TEXT NOT NULL, lane TEXT, held_until INTEGER NOT NULL,
    ended_at INTEGER, progress TEXT NOT NULL, envelope TEXT NOT NULL, raw TEXT NOT NULL);
INSERT INTO messages VALUES (1, 'api:few-tokens 1', 'done', NULL, 0, 1798548029206, '{"tries":{"since":1798548029174,"due":0,"failures":0,"strikes":0},"attempts":[{"at":"2026-12-29T12:40:29.198Z","subject":"agent:few-tokens","durationMs":8}],"deliveries":[],"toolCalls":[],"tokens":15,"agent":"few-tokens","held":{"few-tokens":{"strikes":0}},"costUsd":null,"model":"scripted","reply":{"text":"re: few-tokens 1","outside":[]},"reportedTokens":15}', '{"message":{"id":"api:few-tokens 1","channel":"api","peerId":"owner","chatId":"few-tokens","text":"few-tokens 1","timestamp":"2026-12-29T12:40:29.163Z"},"handling":{"trigger":"owner","replyTo":[],"outside":[]}}', '{"text":"few-tokens 1","id":"few-tokens 1"}');
INSERT INTO messages VALUES (2, 'api:few-tokens 2', 'done', NULL, 0, 1798548029246, '{"tries":{"since":1798548029231,"due":0,"failures":0,"strikes":0},"attempts":[{"at":"2026-12-29T12:40:29.236Z","subject":"agent:few-tokens","durationMs":10}],"deliveries":[],"toolCalls":[],"tokens":15,"agent":"few-tokens","held":{"few-tokens":{"strikes":0}},"costUsd":null,"model":"scripted","reply":{"text":"re: few-tokens 2","outside":[]},"reportedTokens":15}', '{"message":{"id":"api:few-tokens 2","channel":"api","peerId":"owner","chatId":"few-tokens","text":"few-tokens 2","timestamp":"2026-12-29T12:40:29.231Z"},"handling":{"trigger":"owner","replyTo":[],"outside":[]}}', '{"text":"few-tokens 2","id":"few-tokens 2"}');
CREATE INDEX waiting ON messages (lane) WHERE lane IS NOT NULL;
CREATE TABLE queue (lane TEXT NOT NULL, place INTEGER NOT NULL, tries TEXT NOT NULL, item TEXT NOT NULL,
    PRIMARY KEY (lane, place)) WITHOUT ROWID;
CREATE TABLE notices (seq INTEGER PRIMARY KEY, notice TEXT NOT NULL);
CREATE INDEX by_status ON messages (status) WHERE status IN ('asking', 'replying', 'silent', 'skipped', 'dead');
CREATE TABLE overflow (id TEXT NOT NULL, start INTEGER NOT NULL, json TEXT NOT NULL, PRIMARY KEY (id, start));
CREATE TABLE steps (id TEXT NOT NULL, place INTEGER NOT NULL, piece INTEGER NOT NULL, json TEXT NOT NULL,
    PRIMARY KEY (id, place, piece)) WITHOUT ROWID;
CREATE TRIGGER forget AFTER DELETE ON messages
    BEGIN DELETE FROM overflow WHERE id = old.id; DELETE FROM steps WHERE id = old.id; END;
CREATE TABLE errands (lane TEXT NOT NULL, place INTEGER NOT NULL, tries TEXT NOT NULL, item TEXT NOT NULL,
    PRIMARY KEY (lane, place)) WITHOUT ROWID;

-- file: deno/Session-5eec0dc419aa8337bf725f026fda9c78c1cb1c642eeaff9d6e1112f37783e942.sqlite
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('followed', 'true');
INSERT INTO meta VALUES ('problems', '{"node:macbook":"unavailable node_offline"}');
INSERT INTO meta VALUES ('schemaVersion', '2');
CREATE TABLE messages (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, status TEXT NOT NULL, lane TEXT, held_until INTEGER NOT NULL,
    ended_at INTEGER, progress TEXT NOT NULL, envelope TEXT NOT NULL, raw TEXT NOT NULL);
INSERT INTO messages VALUES (1, 'api:laptop 1', 'queued', '', 0, NULL, '{"tries":{"since":1798548030426,"due":1799152830426,"failures":1,"strikes":0,"asleepAt":["agent:laptop"]},"attempts":[{"at":"2026-12-29T12:40:30.449Z","subject":"agent:laptop","durationMs":3,"error":"the node \"macbook\" is not connected"}],"deliveries":[],"toolCalls":[],"tokens":0,"agent":"laptop","held":{"laptop":{"strikes":0}},"exposure":"context","error":"the node \"macbook\" is not connected"}', '{"message":{"id":"api:laptop 1","channel":"api","peerId":"owner","chatId":"laptop","text":"laptop 1","timestamp":"2026-12-29T12:40:30.422Z"},"handling":{"trigger":"owner","replyTo":[],"outside":[]}}', '{"text":"laptop 1","id":"laptop 1"}');
INSERT INTO messages VALUES (2, 'api:laptop 2', 'queued', '', 0, NULL, '{"tries":{"since":1798548030500,"due":0,"failures":0,"strikes":0},"attempts":[],"deliveries":[],"toolCalls":[],"tokens":0}', '{"message":{"id":"api:laptop 2","channel":"api","peerId":"owner","chatId":"laptop","text":"laptop 2","timestamp":"2026-12-29T12:40:30.500Z"},"handling":{"trigger":"owner","replyTo":[],"outside":[]}}', '{"text":"laptop 2","id":"laptop 2"}');
CREATE INDEX waiting ON messages (lane) WHERE lane IS NOT NULL;
CREATE TABLE queue (lane TEXT NOT NULL, place INTEGER NOT NULL, tries TEXT NOT NULL, item TEXT NOT NULL,
    PRIMARY KEY (lane, place)) WITHOUT ROWID;
CREATE TABLE notices (seq INTEGER PRIMARY KEY, notice TEXT NOT NULL);
CREATE INDEX by_status ON messages (status) WHERE status IN ('asking', 'replying', 'silent', 'skipped', 'dead');
CREATE TABLE overflow (id TEXT NOT NULL, start INTEGER NOT NULL, json TEXT NOT NULL, PRIMARY KEY (id, start));
CREATE TABLE steps (id TEXT NOT NULL, place INTEGER NOT NULL, piece INTEGER NOT NULL, json TEXT NOT NULL,
    PRIMARY KEY (id, place, piece)) WITHOUT ROWID;
CREATE TRIGGER forget AFTER DELETE ON messages
    BEGIN DELETE FROM overflow WHERE id = old.id; DELETE FROM steps WHERE id = old.id; END;
CREATE TABLE errands (lane TEXT NOT NULL, place INTEGER NOT NULL, tries TEXT NOT NULL, item TEXT NOT NULL,
    PRIMARY KEY (lane, place)) WITHOUT ROWID;

-- file: deno/Session-60570f4fb7e2bb561b93ead531007ae6413a10b37ce23c57fb71fe78ebaca652.sqlite
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('followed', 'true');
INSERT INTO meta VALUES ('schemaVersion', '2');
CREATE TABLE messages (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, status TEXT NOT NULL, lane TEXT, held_until INTEGER NOT NULL,
    ended_at INTEGER, progress TEXT NOT NULL, envelope TEXT NOT NULL, raw TEXT NOT NULL);
INSERT INTO messages VALUES (1, 'alert:bb900ae5-67de-4544-92f0-fa0ae929c555', 'done', NULL, 0, 1798548030620, '{"tries":{"since":1798548030594,"due":0,"failures":0,"strikes":0},"attempts":[{"at":"2026-12-29T12:40:30.604Z","subject":"agent:relay","durationMs":0},{"at":"2026-12-29T12:40:30.605Z","subject":"channel:alerts","durationMs":15}],"deliveries":[{"channel":"alerts","status":"sent","sentParts":1}],"toolCalls":[],"tokens":0,"agent":"relay","held":{"relay":{"strikes":0}},"exposure":"message","reply":{"text":"Rouse: channel:chat failed, and a message is dead.\nCause: HTTP 400: status 400\nWaiting: 0 messages.\nTo mend it: see why with `rouse messages list --status dead`, then run `rouse messages retry --status dead`, or `skip` to dismiss them","outside":[[0,234]]},"settings":{"alerts":"24336bee"},"places":{"channel:alerts":1},"reportedTokens":0}', '{"message":{"id":"alert:bb900ae5-67de-4544-92f0-fa0ae929c555","chatId":"rouse:alerts","text":"Rouse: channel:chat failed, and a message is dead.\nCause: HTTP 400: status 400\nWaiting: 0 messages.\nTo mend it: see why with `rouse messages list --status dead`, then run `rouse messages retry --status dead`, or `skip` to dismiss them","channel":"internal:alert","peerId":"system","timestamp":"2026-12-29T12:40:30.588Z"},"handling":{"trigger":"alert","replyTo":"alerts","agent":"relay","skills":[],"outside":[[0,234]]}}', '{"triggerType":"alert"}');
INSERT INTO messages VALUES (2, 'alert:5b12de2a-1ae7-440c-ab01-4cdad8aab07e', 'done', NULL, 0, 1798548030685, '{"tries":{"since":1798548030672,"due":0,"failures":0,"strikes":0},"attempts":[{"at":"2026-12-29T12:40:30.675Z","subject":"agent:relay","durationMs":0},{"at":"2026-12-29T12:40:30.676Z","subject":"channel:alerts","durationMs":8}],"deliveries":[{"channel":"alerts","status":"sent","sentParts":1}],"toolCalls":[],"tokens":0,"agent":"relay","held":{"relay":{"strikes":0}},"exposure":"message","reply":{"text":"Rouse: agent:assistant failed, and a message is dead.\nCause: HTTP 400: status 400\nWaiting: 0 messages.\nTo mend it: see why with `rouse messages list --status dead`, then run `rouse messages retry --status dead`, or `skip` to dismiss them","outside":[[0,237]]},"settings":{"alerts":"24336bee"},"places":{"channel:alerts":1},"reportedTokens":0}', '{"message":{"id":"alert:5b12de2a-1ae7-440c-ab01-4cdad8aab07e","chatId":"rouse:alerts","text":"Rouse: agent:assistant failed, and a message is dead.\nCause: HTTP 400: status 400\nWaiting: 0 messages.\nTo mend it: see why with `rouse messages list --status dead`, then run `rouse messages retry --status dead`, or `skip` to dismiss them","channel":"internal:alert","peerId":"system","timestamp":"2026-12-29T12:40:30.668Z"},"handling":{"trigger":"alert","replyTo":"alerts","agent":"relay","skills":[],"outside":[[0,237]]}}', '{"triggerType":"alert"}');
CREATE INDEX waiting ON messages (lane) WHERE lane IS NOT NULL;
CREATE TABLE queue (lane TEXT NOT NULL, place INTEGER NOT NULL, tries TEXT NOT NULL, item TEXT NOT NULL,
    PRIMARY KEY (lane, place)) WITHOUT ROWID;
CREATE TABLE notices (seq INTEGER PRIMARY KEY, notice TEXT NOT NULL);
CREATE INDEX by_status ON messages (status) WHERE status IN ('asking', 'replying', 'silent', 'skipped', 'dead');
CREATE TABLE overflow (id TEXT NOT NULL, start INTEGER NOT NULL, json TEXT NOT NULL, PRIMARY KEY (id, start));
CREATE TABLE steps (id TEXT NOT NULL, place INTEGER NOT NULL, piece INTEGER NOT NULL, json TEXT NOT NULL,
    PRIMARY KEY (id, place, piece)) WITHOUT ROWID;
CREATE TRIGGER forget AFTER DELETE ON messages
    BEGIN DELETE FROM overflow WHERE id = old.id; DELETE FROM steps WHERE id = old.id; END;
CREATE TABLE errands (lane TEXT NOT NULL, place INTEGER NOT NULL, tries TEXT NOT NULL, item TEXT NOT NULL,
    PRIMARY KEY (lane, place)) WITHOUT ROWID;

-- file: deno/Session-be607328ff7647d3464f4db268ddd7e49a2444c0e2d2ac56ab144225e5a58257.sqlite
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('followed', 'true');
INSERT INTO meta VALUES ('schemaVersion', '2');
CREATE TABLE messages (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, status TEXT NOT NULL, lane TEXT, held_until INTEGER NOT NULL,
    ended_at INTEGER, progress TEXT NOT NULL, envelope TEXT NOT NULL, raw TEXT NOT NULL);
INSERT INTO messages VALUES (1, 'webhook:digest:e5c7990e38adf52e1f932c333f130278326106a58f4bb0b88c698d80d0c9aa87', 'queued', 'webhook:digest', 1798551630383, NULL, '{"tries":{"since":1798548030383,"due":0,"failures":0,"strikes":0},"attempts":[],"deliveries":[],"toolCalls":[],"tokens":0}', '{"message":{"id":"webhook:digest:e5c7990e38adf52e1f932c333f130278326106a58f4bb0b88c698d80d0c9aa87","channel":"internal:webhook","peerId":"system","chatId":"webhook:digest","text":"digest 1","timestamp":"2026-12-29T12:40:30.378Z"},"handling":{"trigger":"webhook:digest","digest":"1h","skills":[],"outside":[[0,8]],"warnings":[]}}', '{"triggerType":"webhook","webhookId":"digest","payload":{"text":"digest 1"}}');
INSERT INTO messages VALUES (2, 'webhook:digest:1a0c01a1b1a629f8c18715ee7dae561dc89d62984d754f98987b55ce0672537b', 'queued', 'webhook:digest', 1798551630383, NULL, '{"tries":{"since":1798548030416,"due":0,"failures":0,"strikes":0},"attempts":[],"deliveries":[],"toolCalls":[],"tokens":0}', '{"message":{"id":"webhook:digest:1a0c01a1b1a629f8c18715ee7dae561dc89d62984d754f98987b55ce0672537b","channel":"internal:webhook","peerId":"system","chatId":"webhook:digest","text":"digest 2","timestamp":"2026-12-29T12:40:30.416Z"},"handling":{"trigger":"webhook:digest","digest":"1h","skills":[],"outside":[[0,8]],"warnings":[]}}', '{"triggerType":"webhook","webhookId":"digest","payload":{"text":"digest 2"}}');
CREATE INDEX waiting ON messages (lane) WHERE lane IS NOT NULL;
CREATE TABLE queue (lane TEXT NOT NULL, place INTEGER NOT NULL, tries TEXT NOT NULL, item TEXT NOT NULL,
    PRIMARY KEY (lane, place)) WITHOUT ROWID;
CREATE TABLE notices (seq INTEGER PRIMARY KEY, notice TEXT NOT NULL);
CREATE INDEX by_status ON messages (status) WHERE status IN ('asking', 'replying', 'silent', 'skipped', 'dead');
CREATE TABLE overflow (id TEXT NOT NULL, start INTEGER NOT NULL, json TEXT NOT NULL, PRIMARY KEY (id, start));
CREATE TABLE steps (id TEXT NOT NULL, place INTEGER NOT NULL, piece INTEGER NOT NULL, json TEXT NOT NULL,
    PRIMARY KEY (id, place, piece)) WITHOUT ROWID;
CREATE TRIGGER forget AFTER DELETE ON messages
    BEGIN DELETE FROM overflow WHERE id = old.id; DELETE FROM steps WHERE id = old.id; END;
CREATE TABLE errands (lane TEXT NOT NULL, place INTEGER NOT NULL, tries TEXT NOT NULL, item TEXT NOT NULL,
    PRIMARY KEY (lane, place)) WITHOUT ROWID;

-- file: deno/Session-bfa062de040f55a15ce910800757061ec3d2fc31d6b7c72d9fa02b75a9ad1133.sqlite
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('followed', 'true');
INSERT INTO meta VALUES ('gated:channel:pager', 'true');
INSERT INTO meta VALUES ('problems', '{"channel:pager":"unavailable http_503"}');
INSERT INTO meta VALUES ('schemaVersion', '2');
CREATE TABLE messages (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, status TEXT NOT NULL, lane TEXT, held_until INTEGER NOT NULL,
    ended_at INTEGER, progress TEXT NOT NULL, envelope TEXT NOT NULL, raw TEXT NOT NULL);
INSERT INTO messages VALUES (1, 'webhook:page:0621a1c111cfd4554a172d9ecd490a9a8d6e4e66e0f444491b716fb1d00ab1b9', 'replying', NULL, 0, NULL, '{"tries":{"since":1798548030214,"due":0,"failures":0,"strikes":0},"attempts":[{"at":"2026-12-29T12:40:30.233Z","subject":"agent:assistant","durationMs":8},{"at":"2026-12-29T12:40:30.242Z","subject":"channel:pager","durationMs":59,"error":"HTTP 503: status 503"}],"deliveries":[{"channel":"pager","status":"waiting","sentParts":0,"error":"HTTP 503: status 503"}],"toolCalls":[],"tokens":15,"agent":"assistant","held":{"assistant":{"strikes":0}},"exposure":"message","spent":{"assistant":{"tokens":15,"inputTokens":10,"outputTokens":5,"costUsd":null}},"costUsd":null,"model":"scripted","reply":{"text":"re: page 1","outside":[]},"settings":{"pager":"1e3fd7c8"},"places":{"channel:pager":1},"error":"HTTP 503: status 503"}', '{"message":{"id":"webhook:page:0621a1c111cfd4554a172d9ecd490a9a8d6e4e66e0f444491b716fb1d00ab1b9","channel":"internal:webhook","peerId":"system","chatId":"pages","text":"page 1","timestamp":"2026-12-29T12:40:30.200Z"},"handling":{"trigger":"webhook:page","replyTo":"pager","skills":[],"outside":[[0,6]],"warnings":[]}}', '{"triggerType":"webhook","webhookId":"page","payload":{"text":"page 1"}}');
INSERT INTO messages VALUES (2, 'webhook:page-and-chat:e49b3988b52f0294eefe8339cd73ed82847ff40c1dfcabbe2ef4da1875ab7f98', 'replying', NULL, 0, NULL, '{"tries":{"since":1798548030240,"due":0,"failures":0,"strikes":0},"attempts":[{"at":"2026-12-29T12:40:30.258Z","subject":"agent:assistant","durationMs":19},{"at":"2026-12-29T12:40:30.278Z","subject":"channel:chat","durationMs":23}],"deliveries":[{"channel":"chat","status":"sent","sentParts":1},{"channel":"pager","status":"waiting","sentParts":0}],"toolCalls":[],"tokens":15,"agent":"assistant","held":{"assistant":{"strikes":0}},"exposure":"message","spent":{"assistant":{"tokens":15,"inputTokens":10,"outputTokens":5,"costUsd":null}},"costUsd":null,"model":"scripted","reply":{"text":"re: page 2","outside":[]},"settings":{"chat":"187fb32b","pager":"1e3fd7c8"},"places":{"channel:chat":1,"channel:pager":2}}', '{"message":{"id":"webhook:page-and-chat:e49b3988b52f0294eefe8339cd73ed82847ff40c1dfcabbe2ef4da1875ab7f98","channel":"internal:webhook","peerId":"system","chatId":"pages","text":"page 2","timestamp":"2026-12-29T12:40:30.239Z"},"handling":{"trigger":"webhook:page-and-chat","replyTo":["chat","pager"],"skills":[],"outside":[[0,6]],"warnings":[]}}', '{"triggerType":"webhook","webhookId":"page-and-chat","payload":{"text":"page 2"}}');
INSERT INTO messages VALUES (3, 'webhook:page:16283f82099f2d369b0fa47dbfd41b307fc73ac8d730fc995cd2887814ad274d', 'replying', NULL, 0, NULL, '{"tries":{"since":1798548030271,"due":0,"failures":0,"strikes":0},"attempts":[{"at":"2026-12-29T12:40:30.288Z","subject":"agent:assistant","durationMs":73}],"deliveries":[{"channel":"pager","status":"waiting","sentParts":0}],"toolCalls":[],"tokens":15,"agent":"assistant","held":{"assistant":{"strikes":0}},"exposure":"message","spent":{"assistant":{"tokens":15,"inputTokens":10,"outputTokens":5,"costUsd":null}},"costUsd":null,"model":"scripted","reply":{"text":"re: page 3","outside":[]},"settings":{"pager":"1e3fd7c8"},"places":{"channel:pager":3}}', '{"message":{"id":"webhook:page:16283f82099f2d369b0fa47dbfd41b307fc73ac8d730fc995cd2887814ad274d","channel":"internal:webhook","peerId":"system","chatId":"pages","text":"page 3","timestamp":"2026-12-29T12:40:30.271Z"},"handling":{"trigger":"webhook:page","replyTo":"pager","skills":[],"outside":[[0,6]],"warnings":[]}}', '{"triggerType":"webhook","webhookId":"page","payload":{"text":"page 3"}}');
CREATE INDEX waiting ON messages (lane) WHERE lane IS NOT NULL;
CREATE TABLE queue (lane TEXT NOT NULL, place INTEGER NOT NULL, tries TEXT NOT NULL, item TEXT NOT NULL,
    PRIMARY KEY (lane, place)) WITHOUT ROWID;
INSERT INTO queue VALUES ('channel:pager', 1, '{"since":1798548030241,"due":1799152830241,"failures":1,"strikes":0,"asleepAt":["channel:pager"]}', '"webhook:page:0621a1c111cfd4554a172d9ecd490a9a8d6e4e66e0f444491b716fb1d00ab1b9"');
INSERT INTO queue VALUES ('channel:pager', 2, '{"since":1798548030278,"due":0,"failures":0,"strikes":0}', '"webhook:page-and-chat:e49b3988b52f0294eefe8339cd73ed82847ff40c1dfcabbe2ef4da1875ab7f98"');
INSERT INTO queue VALUES ('channel:pager', 3, '{"since":1798548030361,"due":0,"failures":0,"strikes":0}', '"webhook:page:16283f82099f2d369b0fa47dbfd41b307fc73ac8d730fc995cd2887814ad274d"');
CREATE TABLE notices (seq INTEGER PRIMARY KEY, notice TEXT NOT NULL);
CREATE INDEX by_status ON messages (status) WHERE status IN ('asking', 'replying', 'silent', 'skipped', 'dead');
CREATE TABLE overflow (id TEXT NOT NULL, start INTEGER NOT NULL, json TEXT NOT NULL, PRIMARY KEY (id, start));
CREATE TABLE steps (id TEXT NOT NULL, place INTEGER NOT NULL, piece INTEGER NOT NULL, json TEXT NOT NULL,
    PRIMARY KEY (id, place, piece)) WITHOUT ROWID;
CREATE TRIGGER forget AFTER DELETE ON messages
    BEGIN DELETE FROM overflow WHERE id = old.id; DELETE FROM steps WHERE id = old.id; END;
CREATE TABLE errands (lane TEXT NOT NULL, place INTEGER NOT NULL, tries TEXT NOT NULL, item TEXT NOT NULL,
    PRIMARY KEY (lane, place)) WITHOUT ROWID;

-- file: deno/Session-c5ad9c99fbb37a1a31e3fe1d5aee40d73072fc74b04bf63b483c7bd3756c6aaa.sqlite
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('followed', 'true');
INSERT INTO meta VALUES ('schemaVersion', '2');
CREATE TABLE messages (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, status TEXT NOT NULL, lane TEXT, held_until INTEGER NOT NULL,
    ended_at INTEGER, progress TEXT NOT NULL, envelope TEXT NOT NULL, raw TEXT NOT NULL);
INSERT INTO messages VALUES (1, 'gmail-pubsub:20000000000002', 'done', NULL, 0, 1798548030164, '{"tries":{"since":1798548030116,"due":0,"failures":0,"strikes":0},"attempts":[{"at":"2026-12-29T12:40:30.140Z","subject":"agent:assistant","durationMs":13},{"at":"2026-12-29T12:40:30.154Z","subject":"channel:chat","durationMs":10}],"deliveries":[{"channel":"chat","status":"sent","sentParts":1}],"toolCalls":[],"tokens":15,"agent":"assistant","held":{"assistant":{"strikes":0}},"exposure":"message","costUsd":null,"model":"scripted","reply":{"text":"re: old mail","outside":[]},"settings":{"chat":"187fb32b"},"places":{"channel:chat":1},"reportedTokens":15}', '{"message":{"id":"gmail-pubsub:20000000000002","channel":"internal:gmail-pubsub","peerId":"system","chatId":"gmail:inbox","text":"old mail","timestamp":"2026-12-29T12:40:30.115Z"},"handling":{"trigger":"gmail:inbox","skills":[],"outside":[[0,8]],"accounts":["inbox"],"warnings":[]}}', '{"triggerType":"gmail","messageId":"20000000000002","historyId":"9007199254740996"}');
CREATE INDEX waiting ON messages (lane) WHERE lane IS NOT NULL;
CREATE TABLE queue (lane TEXT NOT NULL, place INTEGER NOT NULL, tries TEXT NOT NULL, item TEXT NOT NULL,
    PRIMARY KEY (lane, place)) WITHOUT ROWID;
CREATE TABLE notices (seq INTEGER PRIMARY KEY, notice TEXT NOT NULL);
CREATE INDEX by_status ON messages (status) WHERE status IN ('asking', 'replying', 'silent', 'skipped', 'dead');
CREATE TABLE overflow (id TEXT NOT NULL, start INTEGER NOT NULL, json TEXT NOT NULL, PRIMARY KEY (id, start));
CREATE TABLE steps (id TEXT NOT NULL, place INTEGER NOT NULL, piece INTEGER NOT NULL, json TEXT NOT NULL,
    PRIMARY KEY (id, place, piece)) WITHOUT ROWID;
CREATE TRIGGER forget AFTER DELETE ON messages
    BEGIN DELETE FROM overflow WHERE id = old.id; DELETE FROM steps WHERE id = old.id; END;
CREATE TABLE errands (lane TEXT NOT NULL, place INTEGER NOT NULL, tries TEXT NOT NULL, item TEXT NOT NULL,
    PRIMARY KEY (lane, place)) WITHOUT ROWID;

-- file: deno/alarms.sqlite
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('schemaVersion', '1');
CREATE TABLE alarms (key TEXT PRIMARY KEY, time INTEGER NOT NULL) WITHOUT ROWID;
INSERT INTO alarms VALUES ('["Budget","channel:pager"]', 1798548630325);
INSERT INTO alarms VALUES ('["Budget","laptop"]', 1798569630460);
INSERT INTO alarms VALUES ('["EventBus","arrivals:main"]', 1799193600000);
INSERT INTO alarms VALUES ('["EventBus","main"]', 1798548630520);
INSERT INTO alarms VALUES ('["Mailbox","inbox"]', 1798551628815);
INSERT INTO alarms VALUES ('["Scheduler","main"]', 1798567200000);
INSERT INTO alarms VALUES ('["Session","laptop"]', 1799152830426);
INSERT INTO alarms VALUES ('["Session","main"]', 1798548030696);
INSERT INTO alarms VALUES ('["Session","pages"]', 1799152830241);
INSERT INTO alarms VALUES ('["Session","webhook:digest"]', 1798551630383);
