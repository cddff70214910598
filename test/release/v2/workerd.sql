-- file: workerd/do/rouse-Budget/a9a62bf47328ecf5295025c5ce724396fbf9adaad6a310fb8bd19d9140f944d3.sqlite
CREATE TABLE _cf_KV (
        key TEXT PRIMARY KEY,
        value BLOB
      ) WITHOUT ROWID;
INSERT INTO _cf_KV VALUES ('name', X'FF0F22066C6170746F70');
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('schemaVersion', '2');
INSERT INTO meta VALUES ('state', '{"leases":{},"settings":"fee70777","spending":{"day":"2026-12-29","turns":1,"tokens":0,"usd":0},"outage":{"problem":{"subject":"node:macbook","kind":"unavailable","code":"node_offline","cause":"the node \"macbook\" is not connected","fix":"run rouse connect macbook on that machine"},"failures":1,"until":1798569616868,"isOrdered":true,"onlyFor":"laptop"}}');
CREATE TABLE waiters (session TEXT PRIMARY KEY, rank INTEGER NOT NULL, since INTEGER NOT NULL,
    tried_at INTEGER NOT NULL, is_told INTEGER NOT NULL) WITHOUT ROWID;
INSERT INTO waiters VALUES ('laptop', 0, 1798548016786, 1798548016880, 1);
CREATE INDEX in_order ON waiters (rank, since);
CREATE INDEX untold ON waiters (rank) WHERE is_told = 0;
CREATE TABLE notices (seq INTEGER PRIMARY KEY, notice TEXT NOT NULL);
CREATE TABLE _cf_METADATA (
        key INTEGER PRIMARY KEY,
        value BLOB
      );
INSERT INTO _cf_METADATA VALUES (1, 1798569616868000000);

-- file: workerd/do/rouse-Budget/d089fcd917f2cb6508d893324fad7d5e0002e29bad6fdaf9f76b6783660e7af1.sqlite
CREATE TABLE _cf_KV (
        key TEXT PRIMARY KEY,
        value BLOB
      ) WITHOUT ROWID;
INSERT INTO _cf_KV VALUES ('name', X'FF0F2209617373697374616E74');
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('schemaVersion', '2');
INSERT INTO meta VALUES ('state', '{"leases":{"main":{"key":"webhook:in:117b48570e0122b8c42ee601f86b652c1e747d596b895d4a51c75f11ad852309","until":1798548347215,"isProbe":false}},"settings":"32a33415","spending":{"day":"2026-12-29","turns":9,"tokens":105,"usd":0},"size":{"tokens":15}}');
CREATE TABLE waiters (session TEXT PRIMARY KEY, rank INTEGER NOT NULL, since INTEGER NOT NULL,
    tried_at INTEGER NOT NULL, is_told INTEGER NOT NULL) WITHOUT ROWID;
CREATE INDEX in_order ON waiters (rank, since);
CREATE INDEX untold ON waiters (rank) WHERE is_told = 0;
CREATE TABLE notices (seq INTEGER PRIMARY KEY, notice TEXT NOT NULL);

-- file: workerd/do/rouse-Budget/e1274b8620d91b2ca78617dc9a7a76dc48e07de2ea2d58e83ca691136729c629.sqlite
CREATE TABLE _cf_KV (
        key TEXT PRIMARY KEY,
        value BLOB
      ) WITHOUT ROWID;
INSERT INTO _cf_KV VALUES ('name', X'FF0F220D6368616E6E656C3A7061676572');
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('schemaVersion', '2');
INSERT INTO meta VALUES ('state', '{"leases":{},"settings":"87b5f1c7","pace":{"gapMs":1000,"successes":0,"nextAt":1798548017578},"outage":{"problem":{"subject":"channel:pager","kind":"unavailable","code":"http_503","cause":"HTTP 503: status 503"},"failures":1,"until":1798548616578,"isOrdered":true,"onlyFor":"pages"}}');
CREATE TABLE waiters (session TEXT PRIMARY KEY, rank INTEGER NOT NULL, since INTEGER NOT NULL,
    tried_at INTEGER NOT NULL, is_told INTEGER NOT NULL) WITHOUT ROWID;
INSERT INTO waiters VALUES ('pages', 3, 1798548016501, 1798548016605, 1);
CREATE INDEX in_order ON waiters (rank, since);
CREATE INDEX untold ON waiters (rank) WHERE is_told = 0;
CREATE TABLE notices (seq INTEGER PRIMARY KEY, notice TEXT NOT NULL);
CREATE TABLE _cf_METADATA (
        key INTEGER PRIMARY KEY,
        value BLOB
      );
INSERT INTO _cf_METADATA VALUES (1, 1798548616578000000);

-- file: workerd/do/rouse-Budget/e2e1022d037eb418c3769cb05c2701c9b504724605d0e3f85157cf1733c669f4.sqlite
CREATE TABLE _cf_KV (
        key TEXT PRIMARY KEY,
        value BLOB
      ) WITHOUT ROWID;
INSERT INTO _cf_KV VALUES ('name', X'FF0F220A6665772D746F6B656E73');
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('schemaVersion', '2');
INSERT INTO meta VALUES ('state', '{"leases":{},"settings":"fc54710d","spending":{"day":"2026-12-29","turns":2,"tokens":30,"usd":0},"size":{"tokens":15}}');
CREATE TABLE waiters (session TEXT PRIMARY KEY, rank INTEGER NOT NULL, since INTEGER NOT NULL,
    tried_at INTEGER NOT NULL, is_told INTEGER NOT NULL) WITHOUT ROWID;
CREATE INDEX in_order ON waiters (rank, since);
CREATE INDEX untold ON waiters (rank) WHERE is_told = 0;
CREATE TABLE notices (seq INTEGER PRIMARY KEY, notice TEXT NOT NULL);

-- file: workerd/do/rouse-Budget/fb2f33841b422a249789ac44bc01513ad2cb94cb88bc09ff02c3543fa5383056.sqlite
CREATE TABLE _cf_KV (
        key TEXT PRIMARY KEY,
        value BLOB
      ) WITHOUT ROWID;
INSERT INTO _cf_KV VALUES ('name', X'FF0F220B74687265652D7475726E73');
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('schemaVersion', '2');
INSERT INTO meta VALUES ('state', '{"leases":{},"settings":"bba95c75","spending":{"day":"2026-12-29","turns":2,"tokens":30,"usd":0},"size":{"tokens":15}}');
CREATE TABLE waiters (session TEXT PRIMARY KEY, rank INTEGER NOT NULL, since INTEGER NOT NULL,
    tried_at INTEGER NOT NULL, is_told INTEGER NOT NULL) WITHOUT ROWID;
CREATE INDEX in_order ON waiters (rank, since);
CREATE INDEX untold ON waiters (rank) WHERE is_told = 0;
CREATE TABLE notices (seq INTEGER PRIMARY KEY, notice TEXT NOT NULL);

-- file: workerd/do/rouse-Budget/metadata.sqlite
CREATE TABLE _cf_ALARM (
      actor_id TEXT PRIMARY KEY,
      scheduled_time INTEGER
    ) WITHOUT ROWID;
INSERT INTO _cf_ALARM VALUES ('a9a62bf47328ecf5295025c5ce724396fbf9adaad6a310fb8bd19d9140f944d3', 1798569616868000000);
INSERT INTO _cf_ALARM VALUES ('e1274b8620d91b2ca78617dc9a7a76dc48e07de2ea2d58e83ca691136729c629', 1798548616578000000);

-- file: workerd/do/rouse-EventBus/3d16b9da2ccd38c91902f0c7966c92ce2a34ae171bc1cbd78b206ca36922b2fe.sqlite
CREATE TABLE _cf_KV (
        key TEXT PRIMARY KEY,
        value BLOB
      ) WITHOUT ROWID;
INSERT INTO _cf_KV VALUES ('name', X'FF0F22046D61696E');
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('rolledUp', '100');
INSERT INTO meta VALUES ('schemaVersion', '2');
INSERT INTO meta VALUES ('settings', '"978f7456"');
INSERT INTO meta VALUES ('totals', '{"events":{"message:done":{"times":5,"count":0},"message:silent":{"times":1,"count":0},"ping":{"times":94,"count":188}},"triggers":{"webhook:in":{"done":1,"silent":0,"skipped":0,"dead":0,"tokens":15,"last":{"status":"done","at":"2026-12-29T12:40:14.029Z","sessionId":"main","messageId":"webhook:in:done"}},"owner":{"done":4,"silent":1,"skipped":0,"dead":0,"tokens":75,"last":{"status":"done","at":"2026-12-29T12:40:14.696Z","sessionId":"few-tokens","messageId":"api:few-tokens 2"}}},"days":[{"day":"2026-12-29","done":5,"silent":1,"skipped":0,"dead":0,"tokens":90,"events":100}]}');
CREATE TABLE events (seq INTEGER PRIMARY KEY, name TEXT NOT NULL, at INTEGER NOT NULL,
    last_done INTEGER, source TEXT, notice TEXT, data TEXT NOT NULL, key TEXT, is_past INTEGER, arrived_at TEXT, words TEXT, text TEXT);
INSERT INTO events VALUES (1, 'message:done', 1798548014029, NULL, 'session:main', '89a12672-4567-47cb-9cc1-58b5c99b68ca', '{"sessionId":"main","messageId":"webhook:in:done","trigger":"webhook:in","durationMs":604,"tokens":15,"spent":{"assistant":{"tokens":15,"inputTokens":10,"outputTokens":5,"costUsd":null}},"text":"done","reply":"re: done","agent":"assistant","channels":["chat"]}', NULL, NULL, '2026-12-29T12:40:13.309Z', 'done
re: done', NULL);
INSERT INTO events VALUES (2, 'message:silent', 1798548014236, NULL, 'session:main', '74d07089-2eff-40b2-878d-98f3f1b3d3f0', '{"sessionId":"main","messageId":"api:silent","trigger":"owner","durationMs":75,"tokens":15,"spent":{"assistant":{"tokens":15,"inputTokens":10,"outputTokens":5,"costUsd":null}},"text":"silent","reply":"[SILENT]","agent":"assistant","channels":[]}', NULL, NULL, '2026-12-29T12:40:14.160Z', 'silent
[silent]', NULL);
INSERT INTO events VALUES (3, 'message:done', 1798548014385, NULL, 'session:three-turns', '51fec630-9a93-42d9-a1c4-a383bb6fbffb', '{"sessionId":"three-turns","messageId":"api:three-turns 1","trigger":"owner","durationMs":65,"tokens":15,"spent":{"three-turns":{"tokens":15,"inputTokens":10,"outputTokens":5,"costUsd":null}},"text":"three-turns 1","reply":"re: three-turns 1","agent":"three-turns","channels":[]}', NULL, NULL, '2026-12-29T12:40:14.297Z', 'three-turns 1
re: three-turns 1', NULL);
INSERT INTO events VALUES (4, 'message:done', 1798548014474, NULL, 'session:three-turns', '3a92c447-031c-43dc-b429-2618494fff97', '{"sessionId":"three-turns","messageId":"api:three-turns 2","trigger":"owner","durationMs":47,"tokens":15,"spent":{"three-turns":{"tokens":15,"inputTokens":10,"outputTokens":5,"costUsd":null}},"text":"three-turns 2","reply":"re: three-turns 2","agent":"three-turns","channels":[]}', NULL, NULL, '2026-12-29T12:40:14.421Z', 'three-turns 2
re: three-turns 2', NULL);
INSERT INTO events VALUES (5, 'message:done', 1798548014615, NULL, 'session:few-tokens', '3ccfe707-d598-4dac-a402-6e41c2eff5a1', '{"sessionId":"few-tokens","messageId":"api:few-tokens 1","trigger":"owner","durationMs":85,"tokens":15,"spent":{"few-tokens":{"tokens":15,"inputTokens":10,"outputTokens":5,"costUsd":null}},"text":"few-tokens 1","reply":"re: few-tokens 1","agent":"few-tokens","channels":[]}', NULL, NULL, '2026-12-29T12:40:14.508Z', 'few-tokens 1
re: few-tokens 1', NULL);
INSERT INTO events VALUES (6, 'message:done', 1798548014696, NULL, 'session:few-tokens', '0c5233eb-c2ef-41bb-8dee-e91edc590d7b', '{"sessionId":"few-tokens","messageId":"api:few-tokens 2","trigger":"owner","durationMs":46,"tokens":15,"spent":{"few-tokens":{"tokens":15,"inputTokens":10,"outputTokens":5,"costUsd":null}},"text":"few-tokens 2","reply":"re: few-tokens 2","agent":"few-tokens","channels":[]}', NULL, NULL, '2026-12-29T12:40:14.650Z', 'few-tokens 2
re: few-tokens 2', NULL);
INSERT INTO events VALUES (7, 'ping', 1798548014727, NULL, NULL, NULL, '{"count":2}', '44bf68fe-d776-47d7-ab01-f40fd16f8189', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (8, 'ping', 1798548014741, NULL, NULL, NULL, '{"count":2}', '8732df6b-48f9-40e8-9612-1ce95106581e', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (9, 'ping', 1798548014761, NULL, NULL, NULL, '{"count":2}', 'de10d240-c28c-4d92-94d0-1fe6977d9d39', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (10, 'ping', 1798548014775, NULL, NULL, NULL, '{"count":2}', 'b3c5f2d1-f89e-4ca8-9e1c-51028e0f103d', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (11, 'ping', 1798548014786, NULL, NULL, NULL, '{"count":2}', '88ec63fb-cf7e-4216-ba0f-0cff05ee744a', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (12, 'ping', 1798548014798, NULL, NULL, NULL, '{"count":2}', 'cdab92ec-2175-4d7b-afe0-34c4e89d6dc2', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (13, 'ping', 1798548014814, NULL, NULL, NULL, '{"count":2}', 'fca45d38-d6fc-4d21-aaec-32749c4fc241', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (14, 'ping', 1798548014830, NULL, NULL, NULL, '{"count":2}', '4e9ac033-2d8d-4970-ba61-7a3607cff0df', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (15, 'ping', 1798548014839, NULL, NULL, NULL, '{"count":2}', '9dfa5d22-a1e0-47cc-8c76-2e8af0df9e7c', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (16, 'ping', 1798548014858, NULL, NULL, NULL, '{"count":2}', 'ff69feb8-c4e9-464d-bdb3-670606fad740', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (17, 'ping', 1798548014866, NULL, NULL, NULL, '{"count":2}', '87d8f6c6-aadc-4c21-9331-967d6a970aae', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (18, 'ping', 1798548014881, NULL, NULL, NULL, '{"count":2}', '3cd5585e-2e5f-4f19-8f8e-7b32daad233a', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (19, 'ping', 1798548014901, NULL, NULL, NULL, '{"count":2}', 'bc47088d-f82f-495a-8537-0b03938ac0d9', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (20, 'ping', 1798548014913, NULL, NULL, NULL, '{"count":2}', 'd2b747ef-05d4-4c56-9f7c-d3df73351a86', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (21, 'ping', 1798548014925, NULL, NULL, NULL, '{"count":2}', 'e0b91cc6-05b7-4779-920d-a36ce2868f7d', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (22, 'ping', 1798548014937, NULL, NULL, NULL, '{"count":2}', '65d013d2-c841-49f0-b9cc-93cfae1b9152', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (23, 'ping', 1798548014948, NULL, NULL, NULL, '{"count":2}', '6f3157bc-37f4-45fa-bc52-0429b7f4266d', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (24, 'ping', 1798548014956, NULL, NULL, NULL, '{"count":2}', 'bd996eb6-cf1f-43da-bb01-d879105e9b09', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (25, 'ping', 1798548014971, NULL, NULL, NULL, '{"count":2}', '93dbcd4d-2e2b-4b66-b76c-4be45975de89', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (26, 'ping', 1798548014981, NULL, NULL, NULL, '{"count":2}', '4e63aebb-f067-4c4c-b354-4fe22a09a5f8', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (27, 'ping', 1798548014993, NULL, NULL, NULL, '{"count":2}', 'b0b9c8ba-2506-4013-9661-b91cf29e36c0', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (28, 'ping', 1798548015001, NULL, NULL, NULL, '{"count":2}', '87f4b237-3781-4383-a9e9-2a2df8fb7808', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (29, 'ping', 1798548015021, NULL, NULL, NULL, '{"count":2}', 'd66f5374-99da-4bf4-9fb1-1af58333d49a', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (30, 'ping', 1798548015033, NULL, NULL, NULL, '{"count":2}', '1d95b0d8-fecb-4690-bf77-af9cb0cfa2ec', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (31, 'ping', 1798548015045, NULL, NULL, NULL, '{"count":2}', 'eb23efba-406e-40bf-9df1-a42c62f4d44c', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (32, 'ping', 1798548015064, NULL, NULL, NULL, '{"count":2}', '7768c8b7-0fee-4fec-b540-55ab993ac4b3', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (33, 'ping', 1798548015082, NULL, NULL, NULL, '{"count":2}', '637d03d7-8353-4904-af29-7557061784ae', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (34, 'ping', 1798548015095, NULL, NULL, NULL, '{"count":2}', '586d4c92-e69e-4ebd-876e-44516e677099', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (35, 'ping', 1798548015109, NULL, NULL, NULL, '{"count":2}', 'f89da66f-d560-47c1-8b57-c464b43f0ce9', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (36, 'ping', 1798548015125, NULL, NULL, NULL, '{"count":2}', '007791f8-3ad4-4f71-ab7e-19b74d2437d7', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (37, 'ping', 1798548015135, NULL, NULL, NULL, '{"count":2}', 'b7bd2c92-a0be-4194-bbb6-c522f71a25e7', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (38, 'ping', 1798548015151, NULL, NULL, NULL, '{"count":2}', '32d3860e-0ce3-4ceb-bccb-f6910070b8c6', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (39, 'ping', 1798548015165, NULL, NULL, NULL, '{"count":2}', '0eaf4973-bfae-4f88-b23c-b1e79bf214b8', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (40, 'ping', 1798548015178, NULL, NULL, NULL, '{"count":2}', '4b458bbc-c9dc-4369-b9db-b03238cbfdcd', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (41, 'ping', 1798548015202, NULL, NULL, NULL, '{"count":2}', 'ee516bb3-1d23-4b95-966b-20aa0c173dfb', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (42, 'ping', 1798548015213, NULL, NULL, NULL, '{"count":2}', 'd8b3de74-eb72-4009-adbc-be4a2d5890ea', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (43, 'ping', 1798548015225, NULL, NULL, NULL, '{"count":2}', '14454601-67b5-4a37-920d-366b00a9e1e5', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (44, 'ping', 1798548015237, NULL, NULL, NULL, '{"count":2}', 'eb3426fb-b699-4b2c-96e8-5d34f5ecaf50', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (45, 'ping', 1798548015249, NULL, NULL, NULL, '{"count":2}', '8c0ed7fc-2420-4244-bbe1-6a024a39cfe2', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (46, 'ping', 1798548015265, NULL, NULL, NULL, '{"count":2}', '76e872ef-68d4-4fe8-b3c4-a190ff27bf63', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (47, 'ping', 1798548015278, NULL, NULL, NULL, '{"count":2}', '8dee71ab-a0a0-415e-9122-39def8d79a46', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (48, 'ping', 1798548015289, NULL, NULL, NULL, '{"count":2}', 'df3d7b2f-dab0-4a34-866c-0c4032665a9e', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (49, 'ping', 1798548015295, NULL, NULL, NULL, '{"count":2}', 'a9d0e4c9-ddd4-4734-8313-64b85ee4ee2e', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (50, 'ping', 1798548015316, NULL, NULL, NULL, '{"count":2}', '95739a0e-983e-498c-a354-7888dbad8eb4', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (51, 'ping', 1798548015328, NULL, NULL, NULL, '{"count":2}', '26138753-0f9f-4ab4-92e6-c99acd934f91', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (52, 'ping', 1798548015336, NULL, NULL, NULL, '{"count":2}', '6540bcdb-bd98-4aac-9a1f-6d4d684e774e', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (53, 'ping', 1798548015353, NULL, NULL, NULL, '{"count":2}', 'b37d3cdd-2056-4fdc-a185-b69f65c5d928', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (54, 'ping', 1798548015364, NULL, NULL, NULL, '{"count":2}', 'e93936ae-391c-41ae-be09-30b6c48a11a9', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (55, 'ping', 1798548015375, NULL, NULL, NULL, '{"count":2}', 'b33673c7-2339-4c75-9d1f-196f179f5290', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (56, 'ping', 1798548015389, NULL, NULL, NULL, '{"count":2}', 'ff7ff734-5a1a-4d82-b87c-d91a6140f136', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (57, 'ping', 1798548015400, NULL, NULL, NULL, '{"count":2}', '6e129f12-d5dc-44c4-af3e-ed6ce2073a00', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (58, 'ping', 1798548015414, NULL, NULL, NULL, '{"count":2}', '723bd9c0-4a83-429c-835e-ba2f3cbfec13', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (59, 'ping', 1798548015430, NULL, NULL, NULL, '{"count":2}', '555bac38-9d21-4729-9a94-67671522d623', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (60, 'ping', 1798548015442, NULL, NULL, NULL, '{"count":2}', 'f349587c-813b-4f0a-97eb-145076db5fef', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (61, 'ping', 1798548015462, NULL, NULL, NULL, '{"count":2}', '5d680cd0-5fba-4cba-9b33-3ac50529105f', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (62, 'ping', 1798548015478, NULL, NULL, NULL, '{"count":2}', '7d1501f6-f8ff-4da4-ad7d-a5220c7b8bff', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (63, 'ping', 1798548015487, NULL, NULL, NULL, '{"count":2}', 'd1d50de0-10fd-4c4c-a3db-e24d332fa951', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (64, 'ping', 1798548015500, NULL, NULL, NULL, '{"count":2}', '625bf7ce-b949-4324-8441-6eb7aba4a3c7', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (65, 'ping', 1798548015513, NULL, NULL, NULL, '{"count":2}', '64ddd67f-957c-4e01-829b-ec3b75e92f04', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (66, 'ping', 1798548015526, NULL, NULL, NULL, '{"count":2}', 'b942ab12-25bf-493f-930e-d01112e7000d', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (67, 'ping', 1798548015538, NULL, NULL, NULL, '{"count":2}', 'fd235db9-2244-4a34-a272-35d197feba36', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (68, 'ping', 1798548015548, NULL, NULL, NULL, '{"count":2}', '8864a8be-d08f-44b8-aadb-462594aa1af2', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (69, 'ping', 1798548015562, NULL, NULL, NULL, '{"count":2}', '593c518f-b0e4-4c0a-ba79-7721934181bd', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (70, 'ping', 1798548015577, NULL, NULL, NULL, '{"count":2}', '6e676f5b-3dd0-4a78-9739-0c7b040e89e3', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (71, 'ping', 1798548015589, NULL, NULL, NULL, '{"count":2}', '662019ca-3d17-4bff-9095-eb16b75d7a12', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (72, 'ping', 1798548015601, NULL, NULL, NULL, '{"count":2}', 'e0a7b476-5f67-40e3-b17d-bd1d940a7a0f', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (73, 'ping', 1798548015610, NULL, NULL, NULL, '{"count":2}', 'db7d9392-6be9-45b3-bc57-5fb0832d4990', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (74, 'ping', 1798548015621, NULL, NULL, NULL, '{"count":2}', '0a86ba79-ee44-433f-a4c2-dcbfdf2769f2', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (75, 'ping', 1798548015632, NULL, NULL, NULL, '{"count":2}', 'b873bc66-bb41-48b1-983d-2ccc403eb9a0', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (76, 'ping', 1798548015645, NULL, NULL, NULL, '{"count":2}', 'b837c5a1-6639-4a9e-aac7-c898ef4d6549', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (77, 'ping', 1798548015657, NULL, NULL, NULL, '{"count":2}', '64e1834b-5b9d-413e-81d0-648d246396f5', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (78, 'ping', 1798548015673, NULL, NULL, NULL, '{"count":2}', 'bbd3828f-896c-4c78-b51d-1e09fdaa3247', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (79, 'ping', 1798548015686, NULL, NULL, NULL, '{"count":2}', 'd5dbfd32-7933-42cc-aef3-b72bbe50299b', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (80, 'ping', 1798548015701, NULL, NULL, NULL, '{"count":2}', 'f7cde656-4755-4a57-b5ed-b95909eb97dc', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (81, 'ping', 1798548015717, NULL, NULL, NULL, '{"count":2}', 'a073f07b-e1be-4994-9585-e2aa427073e9', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (82, 'ping', 1798548015736, NULL, NULL, NULL, '{"count":2}', '0c11d45c-8142-4de2-bda5-140a5f2f1adc', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (83, 'ping', 1798548015758, NULL, NULL, NULL, '{"count":2}', '339d45b9-cec1-4be7-8d07-0a318db75366', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (84, 'ping', 1798548015784, NULL, NULL, NULL, '{"count":2}', '294de923-0315-4d76-a439-2e6ff1189fe7', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (85, 'ping', 1798548015797, NULL, NULL, NULL, '{"count":2}', 'bd9b5fe0-3b7c-40e4-964b-5a381c457071', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (86, 'ping', 1798548015816, NULL, NULL, NULL, '{"count":2}', '9a7ba485-5b8b-4f1d-beea-bd7796eea896', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (87, 'ping', 1798548015837, NULL, NULL, NULL, '{"count":2}', '765bd56d-5c07-4f61-8f56-ee06fabcd89f', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (88, 'ping', 1798548015859, NULL, NULL, NULL, '{"count":2}', '22aa7577-8f1b-4322-bd6e-5c6626d02680', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (89, 'ping', 1798548015879, NULL, NULL, NULL, '{"count":2}', '133ee457-40a5-4693-9e3b-c0c55ee688a3', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (90, 'ping', 1798548015901, NULL, NULL, NULL, '{"count":2}', '58dade04-a0e9-48c5-be32-1f722e9e6152', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (91, 'ping', 1798548015918, NULL, NULL, NULL, '{"count":2}', '952df26c-fed9-4f4a-b14a-218f202099b9', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (92, 'ping', 1798548015934, NULL, NULL, NULL, '{"count":2}', '9197b582-4440-44d9-9bed-aa692c0b3e99', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (93, 'ping', 1798548015946, NULL, NULL, NULL, '{"count":2}', '6224aef9-808b-4033-a432-20f15da449f6', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (94, 'ping', 1798548015960, NULL, NULL, NULL, '{"count":2}', '0aab12cd-2ca5-475e-99fc-f66ab43f6a8e', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (95, 'ping', 1798548015969, NULL, NULL, NULL, '{"count":2}', 'dd52d121-1336-49f8-a6c8-50c36a3627b0', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (96, 'ping', 1798548015986, NULL, NULL, NULL, '{"count":2}', '1379dc50-c01a-42c3-aff4-d0ae3dc04bfd', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (97, 'ping', 1798548016002, NULL, NULL, NULL, '{"count":2}', '375eedfe-263e-48a6-9ced-309371c2c474', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (98, 'ping', 1798548016029, NULL, NULL, NULL, '{"count":2}', 'abd4e422-45fb-4803-b99f-3aea84bca8f6', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (99, 'ping', 1798548016053, NULL, NULL, NULL, '{"count":2}', '56846240-b22d-4bfd-a971-d420969b5abf', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (100, 'ping', 1798548016069, NULL, NULL, NULL, '{"count":2}', '429affe5-f4b0-4999-ab8a-6a0b3810e718', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (101, 'ping', 1798548016132, NULL, NULL, NULL, '{"count":2}', '9a9d4a81-b192-4db8-b60d-471cb0a0d574', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (102, 'message:done', 1798548016337, NULL, 'session:gmail:inbox', 'cf32e014-7417-457d-a857-101e8a8dfb50', '{"sessionId":"gmail:inbox","messageId":"gmail-pubsub:20000000000002","trigger":"gmail:inbox","durationMs":88,"tokens":15,"spent":{"assistant":{"tokens":15,"inputTokens":10,"outputTokens":5,"costUsd":null}},"text":"old mail","reply":"re: old mail","agent":"assistant","channels":["chat"]}', NULL, NULL, '2026-12-29T12:40:16.248Z', 'old mail
re: old mail', NULL);
INSERT INTO events VALUES (103, 'problem:opened', 1798548016548, NULL, 'session:pages', 'f0275d2e-d0a2-411d-8abb-3993173c0fd3', '{"subject":"channel:pager","cause":"HTTP 503: status 503"}', NULL, NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (104, 'problem:opened', 1798548016865, NULL, 'session:laptop', '8bb1d560-b044-4d9e-b430-2aeeb0098e71', '{"subject":"node:macbook","cause":"the node \"macbook\" is not connected"}', NULL, NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (105, 'backup:finished', 1798548016906, NULL, NULL, NULL, '{"name":"photos","notBefore":1798548616903}', '306f8690-8bfd-435e-b47e-ac8d02b0dc48', NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (106, 'problem:opened', 1798548016915, NULL, NULL, NULL, '{"subject":"handler:backup:finished#1","cause":"it is too early"}', NULL, NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (107, 'problem:opened', 1798548016977, NULL, 'session:main', '132d64e6-cf15-4efe-a227-9cf74f4a6c48', '{"subject":"channel:chat","cause":"HTTP 400: status 400"}', NULL, NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (108, 'message:dead', 1798548016977, NULL, 'session:main', 'cef1b933-29aa-45bb-a65d-200d05583d7f', '{"sessionId":"main","messageId":"webhook:in:bounced","trigger":"webhook:in","durationMs":54,"tokens":15,"spent":{"assistant":{"tokens":15,"inputTokens":10,"outputTokens":5,"costUsd":null}},"error":"HTTP 400: status 400","text":"bounced","reply":"re: bounced","agent":"assistant","subjects":["channel:chat"],"channels":[]}', NULL, NULL, '2026-12-29T12:40:16.922Z', 'bounced
re: bounced', NULL);
INSERT INTO events VALUES (109, 'message:done', 1798548017082, NULL, 'session:rouse:alerts', 'bc69cd41-4240-460d-a007-17e7730f16ca', '{"sessionId":"rouse:alerts","messageId":"alert:1e50097e-2d8b-4e0c-a193-0e8946776a49","trigger":"alert","durationMs":67,"tokens":0,"text":"Rouse: channel:chat failed, and a message is dead.\nCause: HTTP 400: status 400\nWaiting: 0 messages.\nTo mend it: see why with `rouse messages list --status dead`, then run `rouse messages retry … [cut]","reply":"Rouse: channel:chat failed, and a message is dead.\nCause: HTTP 400: status 400\nWaiting: 0 messages.\nTo mend it: see why with `rouse messages list --status dead`, then run `rouse messages retry --status dead`, or `skip` to dismiss them","agent":"relay","channels":["alerts"]}', NULL, NULL, '2026-12-29T12:40:17.005Z', 'rouse: channel:chat failed, and a message is dead.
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
INSERT INTO events VALUES (110, 'problem:opened', 1798548017099, NULL, 'session:main', '2b31cb8c-7f8c-4bc2-a7aa-4f15072aad0b', '{"subject":"agent:assistant","cause":"HTTP 400: status 400"}', NULL, NULL, NULL, NULL, NULL);
INSERT INTO events VALUES (111, 'message:dead', 1798548017099, NULL, 'session:main', '0d6bd06c-a820-446d-817c-beaf9f6c1008', '{"sessionId":"main","messageId":"api:refused","trigger":"owner","durationMs":60,"tokens":0,"error":"HTTP 400: status 400","text":"refused","agent":"assistant","subjects":["agent:assistant"],"channels":[]}', NULL, NULL, '2026-12-29T12:40:17.039Z', 'refused
', NULL);
INSERT INTO events VALUES (112, 'message:done', 1798548017154, NULL, 'session:rouse:alerts', '72724d98-0234-4fbd-aa79-75f654db9a1b', '{"sessionId":"rouse:alerts","messageId":"alert:5670f259-b969-47f4-a5a6-fc91faac93bc","trigger":"alert","durationMs":25,"tokens":0,"text":"Rouse: agent:assistant failed, and a message is dead.\nCause: HTTP 400: status 400\nWaiting: 0 messages.\nTo mend it: see why with `rouse messages list --status dead`, then run `rouse messages ret… [cut]","reply":"Rouse: agent:assistant failed, and a message is dead.\nCause: HTTP 400: status 400\nWaiting: 0 messages.\nTo mend it: see why with `rouse messages list --status dead`, then run `rouse messages retry --status dead`, or `skip` to dismiss them","agent":"relay","channels":["alerts"]}', NULL, NULL, '2026-12-29T12:40:17.121Z', 'rouse: agent:assistant failed, and a message is dead.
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
INSERT INTO events VALUES (113, 'message:skipped', 1798548017263, NULL, 'session:main', '48a19313-ce23-4e7c-a4c6-7077c740023a', '{"sessionId":"main","messageId":"api:skipped","trigger":"owner","durationMs":5,"tokens":0,"error":"skipped by command","text":"skipped","channels":[]}', NULL, NULL, '2026-12-29T12:40:17.258Z', 'skipped
', NULL);
CREATE TABLE problems (key TEXT PRIMARY KEY, problem TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO problems VALUES ('agent:assistant dead http_400', '{"subject":"agent:assistant","kind":"dead","code":"http_400","cause":"HTTP 400: status 400","key":"agent:assistant dead http_400","since":1798548017099,"alert":{"at":1798548017099,"place":1}}');
INSERT INTO problems VALUES ('channel:chat dead http_400', '{"subject":"channel:chat","kind":"dead","code":"http_400","cause":"HTTP 400: status 400","key":"channel:chat dead http_400","since":1798548016977,"alert":{"at":1798548016977,"place":1}}');
INSERT INTO problems VALUES ('channel:pager unavailable', '{"subject":"channel:pager","kind":"unavailable","code":"http_503","cause":"HTTP 503: status 503","key":"channel:pager unavailable","since":1798548016548,"alert":{"at":1798548916548,"place":1}}');
INSERT INTO problems VALUES ('handler:backup:finished#1 unavailable', '{"subject":"handler:backup:finished#1","kind":"unavailable","code":"early","cause":"it is too early","chain":["handler:backup:finished#1"],"key":"handler:backup:finished#1 unavailable","since":1798548016915,"alert":{"at":1798548916915,"place":1}}');
INSERT INTO problems VALUES ('node:macbook unavailable', '{"subject":"node:macbook","kind":"unavailable","code":"node_offline","cause":"the node \"macbook\" is not connected","fix":"run rouse connect macbook on that machine","key":"node:macbook unavailable","since":1798548016865,"alert":{"at":1798634416865,"place":1}}');
CREATE TABLE troubled (subject TEXT NOT NULL, source TEXT NOT NULL, key TEXT NOT NULL, waiting INTEGER,
    PRIMARY KEY (subject, source)) WITHOUT ROWID;
INSERT INTO troubled VALUES ('channel:pager', 'session:pages', 'channel:pager unavailable', 3);
INSERT INTO troubled VALUES ('handler:backup:finished#1', 'handler:backup:finished#1', 'handler:backup:finished#1 unavailable', 0);
INSERT INTO troubled VALUES ('node:macbook', 'session:laptop', 'node:macbook unavailable', 2);
CREATE TABLE queue (lane TEXT NOT NULL, place INTEGER NOT NULL, tries TEXT NOT NULL, item TEXT NOT NULL,
    PRIMARY KEY (lane, place)) WITHOUT ROWID;
INSERT INTO queue VALUES ('handler:backup:finished#1', 1, '{"since":1798548016907,"due":1798548616904,"failures":1,"strikes":0}', '{"event":{"id":"105","name":"backup:finished","data":{"name":"photos","notBefore":1798548616903},"timestamp":"2026-12-29T12:40:16.906Z"},"chain":["handler:backup:finished#1"]}');
CREATE INDEX named ON events (name);
CREATE TABLE last_notices (source TEXT PRIMARY KEY, notice TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO last_notices VALUES ('session:few-tokens', '0c5233eb-c2ef-41bb-8dee-e91edc590d7b');
INSERT INTO last_notices VALUES ('session:main', '74d07089-2eff-40b2-878d-98f3f1b3d3f0');
INSERT INTO last_notices VALUES ('session:three-turns', '3a92c447-031c-43dc-b429-2618494fff97');
CREATE TABLE sessions (seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, active_at INTEGER NOT NULL);
INSERT INTO sessions VALUES (1, 'main', 1798548014236);
INSERT INTO sessions VALUES (2, 'three-turns', 1798548014474);
INSERT INTO sessions VALUES (3, 'few-tokens', 1798548014696);
INSERT INTO sessions VALUES (4, 'gmail:inbox', 1798548016271);
INSERT INTO sessions VALUES (5, 'pages', 1798548016448);
INSERT INTO sessions VALUES (6, 'webhook:digest', 1798548016722);
INSERT INTO sessions VALUES (7, 'laptop', 1798548016804);
INSERT INTO sessions VALUES (8, 'rouse:alerts', 1798548017032);
CREATE INDEX active ON sessions (active_at);
CREATE TABLE alerts (lane TEXT NOT NULL, place INTEGER NOT NULL, tries TEXT NOT NULL, item TEXT NOT NULL,
    PRIMARY KEY (lane, place)) WITHOUT ROWID;
INSERT INTO alerts VALUES ('channel:pager unavailable', 1, '{"since":1798548016585,"due":1798548916548,"failures":0,"strikes":0}', '{"problem":{"subject":"channel:pager","kind":"unavailable","code":"http_503","cause":"HTTP 503: status 503","key":"channel:pager unavailable","since":1798548016548},"id":"e99a3356-3a20-490e-bd43-2545000f5a2d"}');
INSERT INTO alerts VALUES ('handler:backup:finished#1 unavailable', 1, '{"since":1798548016915,"due":1798548916915,"failures":0,"strikes":0}', '{"problem":{"subject":"handler:backup:finished#1","kind":"unavailable","code":"early","cause":"it is too early","chain":["handler:backup:finished#1"],"key":"handler:backup:finished#1 unavailable","since":1798548016915},"id":"5a2a39c5-f5b3-4379-b7e0-8cd75219756e"}');
INSERT INTO alerts VALUES ('node:macbook unavailable', 1, '{"since":1798548016868,"due":1798634416865,"failures":0,"strikes":0}', '{"problem":{"subject":"node:macbook","kind":"unavailable","code":"node_offline","cause":"the node \"macbook\" is not connected","fix":"run rouse connect macbook on that machine","key":"node:macbook unavailable","since":1798548016865},"id":"533835f6-5575-435e-8995-7ebae7bbcc46"}');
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
INSERT INTO holdings VALUES ('unfinished', 'laptop', 2, '[{"id":"api:laptop 2","status":"queued","chatId":"laptop","trigger":"owner","timestamp":"2026-12-29T12:40:16.850Z","text":"laptop 2","reply":null,"error":null},{"id":"api:laptop 1","status":"queued","chatId":"laptop","trigger":"owner","timestamp":"2026-12-29T12:40:16.765Z","text":"laptop 1","reply":null,"error":"the node \"macbook\" is not connected"}]');
INSERT INTO holdings VALUES ('unfinished', 'main', 5, '[{"id":"webhook:in:e06ffb6379bccb50a39fdd9bc7f619c2b512bd6eaeff5a53ba0179d1ec44863c","status":"queued","chatId":"main","trigger":"webhook:in","timestamp":"2026-12-29T12:40:17.339Z","text":"queued 3","reply":null,"error":null},{"id":"cron:briefing:manual:a38c57a4-9c02-4fb7-802d-1723dfde30c6","status":"queued","chatId":"main","trigger":"cron:briefing","timestamp":"2026-12-29T12:40:17.330Z","text":"briefing","reply":null,"error":null},{"id":"api:queued 2","status":"queued","chatId":"main","trigger":"owner","timestamp":"2026-12-29T12:40:17.296Z","text":"queued 2","reply":null,"error":null},{"id":"webhook:in:c0eed028ea232f1dc0d180ec7a902f44d5579a63b0ea8b383b8b5db3776fb6e2","status":"queued","chatId":"main","trigger":"webhook:in","timestamp":"2026-12-29T12:40:17.241Z","text":"queued 1","reply":null,"error":null},{"id":"webhook:in:117b48570e0122b8c42ee601f86b652c1e747d596b895d4a51c75f11ad852309","status":"running","chatId":"main","trigger":"webhook:in","timestamp":"2026-12-29T12:40:17.188Z","text":"cut off","reply":null,"error":null}]');
INSERT INTO holdings VALUES ('unfinished', 'pages', 3, '[{"id":"webhook:page:16283f82099f2d369b0fa47dbfd41b307fc73ac8d730fc995cd2887814ad274d","status":"replying","chatId":"pages","trigger":"webhook:page","timestamp":"2026-12-29T12:40:16.498Z","text":"page 3","reply":"re: page 3","error":null},{"id":"webhook:page-and-chat:e49b3988b52f0294eefe8339cd73ed82847ff40c1dfcabbe2ef4da1875ab7f98","status":"replying","chatId":"pages","trigger":"webhook:page-and-chat","timestamp":"2026-12-29T12:40:16.482Z","text":"page 2","reply":"re: page 2","error":null},{"id":"webhook:page:0621a1c111cfd4554a172d9ecd490a9a8d6e4e66e0f444491b716fb1d00ab1b9","status":"replying","chatId":"pages","trigger":"webhook:page","timestamp":"2026-12-29T12:40:16.415Z","text":"page 1","reply":"re: page 1","error":"HTTP 503: status 503"}]');
INSERT INTO holdings VALUES ('unfinished', 'webhook:digest', 2, '[{"id":"webhook:digest:1a0c01a1b1a629f8c18715ee7dae561dc89d62984d754f98987b55ce0672537b","status":"queued","chatId":"webhook:digest","trigger":"webhook:digest","timestamp":"2026-12-29T12:40:16.740Z","text":"digest 2","reply":null,"error":null},{"id":"webhook:digest:e5c7990e38adf52e1f932c333f130278326106a58f4bb0b88c698d80d0c9aa87","status":"queued","chatId":"webhook:digest","trigger":"webhook:digest","timestamp":"2026-12-29T12:40:16.689Z","text":"digest 1","reply":null,"error":null}]');
CREATE TABLE _cf_METADATA (
        key INTEGER PRIMARY KEY,
        value BLOB
      );
INSERT INTO _cf_METADATA VALUES (1, 1798548616904000000);

-- file: workerd/do/rouse-EventBus/4f1cffb52cf500429ca8d992752eb4f7205ae2419bf2b8b396d7ae744c6becf3.sqlite
CREATE TABLE _cf_KV (
        key TEXT PRIMARY KEY,
        value BLOB
      ) WITHOUT ROWID;
INSERT INTO _cf_KV VALUES ('name', X'FF0F220D6172726976616C733A6D61696E');
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('schemaVersion', '1');
INSERT INTO meta VALUES ('signs', '{"webhook:in":{"secret":{"checksum":"b0e10193"}},"webhook:page":{"secret":{"checksum":"b0e10193"}},"webhook:page-and-chat":{"secret":{"checksum":"b0e10193"}},"webhook:digest":{"secret":{"checksum":"b0e10193"}},"gmail:inbox":{}}');
CREATE TABLE notices (seq INTEGER PRIMARY KEY, notice TEXT NOT NULL);
CREATE TABLE arrivals (
      seq INTEGER PRIMARY KEY, key TEXT NOT NULL, trigger TEXT NOT NULL, at INTEGER NOT NULL, outcome TEXT NOT NULL,
      count INTEGER, bytes INTEGER NOT NULL, event TEXT NOT NULL, reason TEXT, routing TEXT, context TEXT, payload TEXT
    );
INSERT INTO arrivals VALUES (179854801346000, '0b020c1b-8f6d-4403-a093-55e9b7ab76de', 'webhook:in', 1798548013460, 'accepted', NULL, 295, '', NULL, '{"sessionId":"main","messageId":"webhook:in:done","agent":"assistant","channels":["chat"],"textChecksum":"26f38071"}', '{"arrival":{"id":"done","timestamp":"2026-12-29T12:40:13.309Z","scope":{"payload":null,"event":""},"raw":{"triggerType":"webhook","webhookId":"in","payload":null},"types":[],"pings":[],"handling":{},"isProven":true},"roots":["payload","event"],"root":"payload","rawKey":"payload"}', NULL);
INSERT INTO arrivals VALUES (179854801626000, '3359af5f-cc39-4abc-a96e-edf0f45c0bc7', 'gmail:inbox', 1798548016260, 'accepted', NULL, 454, 'mail', NULL, '{"sessionId":"gmail:inbox","messageId":"gmail-pubsub:20000000000002","agent":"assistant","channels":["chat"],"textChecksum":"e44471b1"}', '{"arrival":{"id":"20000000000002","timestamp":"2026-12-29T12:40:16.248Z","scope":{"mail":null},"raw":{"triggerType":"gmail","messageId":"20000000000002","historyId":"9007199254740996"},"handling":{"accounts":["inbox"]},"labelIds":["INBOX","UNREAD"]},"roots":["mail"],"root":"mail"}', '{"id":"20000000000002","threadId":"t20000000000002","from":"sender@example.org","to":"me@example.com","subject":"old mail","snippet":"Some text","labels":["INBOX","UNREAD"]}');
INSERT INTO arrivals VALUES (179854801644600, '6c8886cc-4d27-43ea-b11b-2b9bba291bdb', 'webhook:page', 1798548016446, 'accepted', NULL, 359, '', NULL, '{"sessionId":"pages","messageId":"webhook:page:0621a1c111cfd4554a172d9ecd490a9a8d6e4e66e0f444491b716fb1d00ab1b9","agent":"assistant","channels":["pager"],"textChecksum":"828491a9"}', '{"arrival":{"id":"0621a1c111cfd4554a172d9ecd490a9a8d6e4e66e0f444491b716fb1d00ab1b9","timestamp":"2026-12-29T12:40:16.415Z","scope":{"payload":null,"event":""},"raw":{"triggerType":"webhook","webhookId":"page","payload":null},"types":[],"pings":[],"handling":{},"isProven":true},"roots":["payload","event"],"root":"payload","rawKey":"payload"}', NULL);
INSERT INTO arrivals VALUES (179854801648600, 'a00ac135-1788-41c2-bc3b-a20b404230bc', 'webhook:page-and-chat', 1798548016486, 'accepted', NULL, 368, '', NULL, '{"sessionId":"pages","messageId":"webhook:page-and-chat:e49b3988b52f0294eefe8339cd73ed82847ff40c1dfcabbe2ef4da1875ab7f98","agent":"assistant","channels":["chat","pager"],"textChecksum":"7f848cf0"}', '{"arrival":{"id":"e49b3988b52f0294eefe8339cd73ed82847ff40c1dfcabbe2ef4da1875ab7f98","timestamp":"2026-12-29T12:40:16.482Z","scope":{"payload":null,"event":""},"raw":{"triggerType":"webhook","webhookId":"page-and-chat","payload":null},"types":[],"pings":[],"handling":{},"isProven":true},"roots":["payload","event"],"root":"payload","rawKey":"payload"}', NULL);
INSERT INTO arrivals VALUES (179854801652000, '0ddffabb-293b-4d02-8315-adce52d35695', 'webhook:page', 1798548016520, 'accepted', NULL, 359, '', NULL, '{"sessionId":"pages","messageId":"webhook:page:16283f82099f2d369b0fa47dbfd41b307fc73ac8d730fc995cd2887814ad274d","agent":"assistant","channels":["pager"],"textChecksum":"80848e83"}', '{"arrival":{"id":"16283f82099f2d369b0fa47dbfd41b307fc73ac8d730fc995cd2887814ad274d","timestamp":"2026-12-29T12:40:16.498Z","scope":{"payload":null,"event":""},"raw":{"triggerType":"webhook","webhookId":"page","payload":null},"types":[],"pings":[],"handling":{},"isProven":true},"roots":["payload","event"],"root":"payload","rawKey":"payload"}', NULL);
INSERT INTO arrivals VALUES (179854801672000, 'b8901a43-de38-43d1-a6c0-75591f9f60a8', 'webhook:digest', 1798548016720, 'accepted', NULL, 363, '', NULL, '{"sessionId":"webhook:digest","messageId":"webhook:digest:e5c7990e38adf52e1f932c333f130278326106a58f4bb0b88c698d80d0c9aa87","agent":"assistant","channels":["chat"],"digest":"1h","textChecksum":"e9dc20c2"}', '{"arrival":{"id":"e5c7990e38adf52e1f932c333f130278326106a58f4bb0b88c698d80d0c9aa87","timestamp":"2026-12-29T12:40:16.689Z","scope":{"payload":null,"event":""},"raw":{"triggerType":"webhook","webhookId":"digest","payload":null},"types":[],"pings":[],"handling":{},"isProven":true},"roots":["payload","event"],"root":"payload","rawKey":"payload"}', NULL);
INSERT INTO arrivals VALUES (179854801674800, 'bcf1db43-7a16-4eef-bfb1-78c5c1527e15', 'webhook:digest', 1798548016748, 'accepted', NULL, 363, '', NULL, '{"sessionId":"webhook:digest","messageId":"webhook:digest:1a0c01a1b1a629f8c18715ee7dae561dc89d62984d754f98987b55ce0672537b","agent":"assistant","channels":["chat"],"digest":"1h","textChecksum":"e8dc1f2f"}', '{"arrival":{"id":"1a0c01a1b1a629f8c18715ee7dae561dc89d62984d754f98987b55ce0672537b","timestamp":"2026-12-29T12:40:16.740Z","scope":{"payload":null,"event":""},"raw":{"triggerType":"webhook","webhookId":"digest","payload":null},"types":[],"pings":[],"handling":{},"isProven":true},"roots":["payload","event"],"root":"payload","rawKey":"payload"}', NULL);
INSERT INTO arrivals VALUES (179854801693300, '6d44e482-1f66-4d5c-ac6e-63a7b3656fb0', 'webhook:in', 1798548016933, 'accepted', NULL, 301, '', NULL, '{"sessionId":"main","messageId":"webhook:in:bounced","agent":"assistant","channels":["chat"],"textChecksum":"3e7a1e1b"}', '{"arrival":{"id":"bounced","timestamp":"2026-12-29T12:40:16.922Z","scope":{"payload":null,"event":""},"raw":{"triggerType":"webhook","webhookId":"in","payload":null},"types":[],"pings":[],"handling":{},"isProven":true},"roots":["payload","event"],"root":"payload","rawKey":"payload"}', NULL);
INSERT INTO arrivals VALUES (179854801719400, '81a34d6e-7041-42d9-be1e-28028e7d51b7', 'webhook:in', 1798548017194, 'accepted', NULL, 358, '', NULL, '{"sessionId":"main","messageId":"webhook:in:117b48570e0122b8c42ee601f86b652c1e747d596b895d4a51c75f11ad852309","agent":"assistant","channels":["chat"],"textChecksum":"f56fa7be"}', '{"arrival":{"id":"117b48570e0122b8c42ee601f86b652c1e747d596b895d4a51c75f11ad852309","timestamp":"2026-12-29T12:40:17.188Z","scope":{"payload":null,"event":""},"raw":{"triggerType":"webhook","webhookId":"in","payload":null},"types":[],"pings":[],"handling":{},"isProven":true},"roots":["payload","event"],"root":"payload","rawKey":"payload"}', NULL);
INSERT INTO arrivals VALUES (179854801725000, '3f16870e-775b-4cde-a387-ca70474b6907', 'webhook:in', 1798548017250, 'accepted', NULL, 359, '', NULL, '{"sessionId":"main","messageId":"webhook:in:c0eed028ea232f1dc0d180ec7a902f44d5579a63b0ea8b383b8b5db3776fb6e2","agent":"assistant","channels":["chat"],"textChecksum":"5ac46457"}', '{"arrival":{"id":"c0eed028ea232f1dc0d180ec7a902f44d5579a63b0ea8b383b8b5db3776fb6e2","timestamp":"2026-12-29T12:40:17.241Z","scope":{"payload":null,"event":""},"raw":{"triggerType":"webhook","webhookId":"in","payload":null},"types":[],"pings":[],"handling":{},"isProven":true},"roots":["payload","event"],"root":"payload","rawKey":"payload"}', NULL);
INSERT INTO arrivals VALUES (179854801734300, 'f83ffa4d-cc42-43b8-88ff-e76c1bbe7822', 'webhook:in', 1798548017343, 'accepted', NULL, 359, '', NULL, '{"sessionId":"main","messageId":"webhook:in:e06ffb6379bccb50a39fdd9bc7f619c2b512bd6eaeff5a53ba0179d1ec44863c","agent":"assistant","channels":["chat"],"textChecksum":"5cc4677d"}', '{"arrival":{"id":"e06ffb6379bccb50a39fdd9bc7f619c2b512bd6eaeff5a53ba0179d1ec44863c","timestamp":"2026-12-29T12:40:17.339Z","scope":{"payload":null,"event":""},"raw":{"triggerType":"webhook","webhookId":"in","payload":null},"types":[],"pings":[],"handling":{},"isProven":true},"roots":["payload","event"],"root":"payload","rawKey":"payload"}', NULL);
CREATE TABLE _cf_METADATA (
        key INTEGER PRIMARY KEY,
        value BLOB
      );
INSERT INTO _cf_METADATA VALUES (1, 1799193600000000000);

-- file: workerd/do/rouse-EventBus/metadata.sqlite
CREATE TABLE _cf_ALARM (
      actor_id TEXT PRIMARY KEY,
      scheduled_time INTEGER
    ) WITHOUT ROWID;
INSERT INTO _cf_ALARM VALUES ('3d16b9da2ccd38c91902f0c7966c92ce2a34ae171bc1cbd78b206ca36922b2fe', 1798548616904000000);
INSERT INTO _cf_ALARM VALUES ('4f1cffb52cf500429ca8d992752eb4f7205ae2419bf2b8b396d7ae744c6becf3', 1799193600000000000);

-- file: workerd/do/rouse-Mailbox/363fbe930a5bb2422265f2fb085e9f8b90ac9f04ae53033a457cd216208f8ca1.sqlite
CREATE TABLE _cf_KV (
        key TEXT PRIMARY KEY,
        value BLOB
      ) WITHOUT ROWID;
INSERT INTO _cf_KV VALUES ('name', X'FF0F2205696E626F78');
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('cursor', '{"address":"me@example.com","startedAt":1798548013929,"historyId":"9007199254740996","listedAt":1798548016216}');
INSERT INTO meta VALUES ('hourlyAt', '1798551613929');
INSERT INTO meta VALUES ('prunedAt', '1798548016260');
INSERT INTO meta VALUES ('quotaPaidAt', '1798548016591');
INSERT INTO meta VALUES ('registration', '{"subject":"projects/my-project/topics/gmail-events INBOX","renewAt":1798634414100}');
INSERT INTO meta VALUES ('schemaVersion', '2');
CREATE TABLE listed (position INTEGER PRIMARY KEY, id TEXT NOT NULL, historyId TEXT,
    failures INTEGER NOT NULL DEFAULT 0, due INTEGER NOT NULL DEFAULT 0);
CREATE TABLE dispatched (id TEXT PRIMARY KEY, at INTEGER NOT NULL) WITHOUT ROWID;
INSERT INTO dispatched VALUES ('20000000000002', 1798548016260);
CREATE TABLE notices (seq INTEGER PRIMARY KEY, notice TEXT NOT NULL);
CREATE TABLE _cf_METADATA (
        key INTEGER PRIMARY KEY,
        value BLOB
      );
INSERT INTO _cf_METADATA VALUES (1, 1798551613929000000);

-- file: workerd/do/rouse-Mailbox/39b079f6f279a0df807ba0f9917643bef3e3e3e76c4e0e9ea6f0d32dc1f74a8b.sqlite
CREATE TABLE _cf_KV (
        key TEXT PRIMARY KEY,
        value BLOB
      ) WITHOUT ROWID;
INSERT INTO _cf_KV VALUES ('name', X'FF0F220B706F6C6C65723A6D61696E');
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('schemaVersion', '1');
CREATE TABLE notices (seq INTEGER PRIMARY KEY, notice TEXT NOT NULL);
CREATE TABLE backlog (lane TEXT NOT NULL, place INTEGER NOT NULL, tries TEXT NOT NULL, item TEXT NOT NULL,
    PRIMARY KEY (lane, place)) WITHOUT ROWID;

-- file: workerd/do/rouse-Mailbox/metadata.sqlite
CREATE TABLE _cf_ALARM (
      actor_id TEXT PRIMARY KEY,
      scheduled_time INTEGER
    ) WITHOUT ROWID;
INSERT INTO _cf_ALARM VALUES ('363fbe930a5bb2422265f2fb085e9f8b90ac9f04ae53033a457cd216208f8ca1', 1798551613929000000);

-- file: workerd/do/rouse-NodeLink/eee78c7a85fdbcfe9581983181719045dbb3bf272faecdb05387980549c738e0.sqlite
CREATE TABLE _cf_KV (
        key TEXT PRIMARY KEY,
        value BLOB
      ) WITHOUT ROWID;
INSERT INTO _cf_KV VALUES ('name', X'FF0F22076D6163626F6F6B');
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('schemaVersion', '2');
CREATE TABLE notices (seq INTEGER PRIMARY KEY, notice TEXT NOT NULL);
CREATE TABLE sleepers (session TEXT PRIMARY KEY) WITHOUT ROWID;

-- file: workerd/do/rouse-NodeLink/metadata.sqlite
CREATE TABLE _cf_ALARM (
      actor_id TEXT PRIMARY KEY,
      scheduled_time INTEGER
    ) WITHOUT ROWID;

-- file: workerd/do/rouse-Scheduler/58340e1a778cd10dcc77eb45097e5cf791ad1182771a08cde34692934473356c.sqlite
CREATE TABLE _cf_KV (
        key TEXT PRIMARY KEY,
        value BLOB
      ) WITHOUT ROWID;
INSERT INTO _cf_KV VALUES ('name', X'FF0F22046D61696E');
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('file', '"[\"Etc/GMT+6\",[[\"briefing\",true,\"0 12 * * *||Etc/GMT+6\"],[\"disabled\",true,\"0 12 * * *||Etc/GMT+6\"]]]"');
INSERT INTO meta VALUES ('schemaVersion', '2');
CREATE TABLE jobs (id TEXT PRIMARY KEY, spec TEXT, by_agent INTEGER NOT NULL, timing TEXT NOT NULL,
    file_enabled INTEGER, enabled INTEGER NOT NULL, next_run INTEGER, due INTEGER, failures INTEGER NOT NULL DEFAULT 0,
    last_message TEXT, last_session TEXT, added_at INTEGER, has_run INTEGER) WITHOUT ROWID;
INSERT INTO jobs VALUES ('added', '{"id":"added","enabled":true,"schedule":"0 12 * * *","message":"added","missed":"once"}', 0, '0 12 * * *||Etc/GMT+6', NULL, 1, 1798567200000, 1798567200000, 0, NULL, NULL, 1798548016373, NULL);
INSERT INTO jobs VALUES ('briefing', NULL, 0, '0 12 * * *||Etc/GMT+6', 1, 1, 1798567200000, 1798567200000, 0, NULL, NULL, 1798548012933, NULL);
INSERT INTO jobs VALUES ('disabled', NULL, 0, '0 12 * * *||Etc/GMT+6', 1, 0, NULL, NULL, 0, NULL, NULL, 1798548012935, NULL);
CREATE INDEX jobs_due ON jobs (due) WHERE due IS NOT NULL;
CREATE INDEX jobs_by_agent ON jobs (by_agent) WHERE by_agent = 1;
CREATE TABLE notices (seq INTEGER PRIMARY KEY, notice TEXT NOT NULL);
CREATE TABLE revisions (lane TEXT NOT NULL, place INTEGER NOT NULL, tries TEXT NOT NULL, item TEXT NOT NULL,
    PRIMARY KEY (lane, place)) WITHOUT ROWID;
CREATE TABLE _cf_METADATA (
        key INTEGER PRIMARY KEY,
        value BLOB
      );
INSERT INTO _cf_METADATA VALUES (1, 1798567200000000000);

-- file: workerd/do/rouse-Scheduler/metadata.sqlite
CREATE TABLE _cf_ALARM (
      actor_id TEXT PRIMARY KEY,
      scheduled_time INTEGER
    ) WITHOUT ROWID;
INSERT INTO _cf_ALARM VALUES ('58340e1a778cd10dcc77eb45097e5cf791ad1182771a08cde34692934473356c', 1798567200000000000);

-- file: workerd/do/rouse-Session/06abc91adcf7de9f991d7fd20a4491d38ffedce72d732d5ee6fb0589f4d1af15.sqlite
CREATE TABLE _cf_KV (
        key TEXT PRIMARY KEY,
        value BLOB
      ) WITHOUT ROWID;
INSERT INTO _cf_KV VALUES ('name', X'FF0F22066C6170746F70');
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('followed', 'true');
INSERT INTO meta VALUES ('problems', '{"node:macbook":"unavailable node_offline"}');
INSERT INTO meta VALUES ('schemaVersion', '2');
CREATE TABLE messages (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, status TEXT NOT NULL, lane TEXT, held_until INTEGER NOT NULL,
    ended_at INTEGER, progress TEXT NOT NULL, envelope TEXT NOT NULL, raw TEXT NOT NULL);
INSERT INTO messages VALUES (1, 'api:laptop 1', 'queued', '', 0, NULL, '{"tries":{"since":1798548016786,"due":1799152816786,"failures":1,"strikes":0,"asleepAt":["agent:laptop"]},"attempts":[{"at":"2026-12-29T12:40:16.850Z","subject":"agent:laptop","durationMs":14,"error":"the node \"macbook\" is not connected"}],"deliveries":[],"toolCalls":[],"tokens":0,"agent":"laptop","held":{"laptop":{"strikes":0}},"exposure":"context","error":"the node \"macbook\" is not connected"}', '{"message":{"id":"api:laptop 1","channel":"api","peerId":"owner","chatId":"laptop","text":"laptop 1","timestamp":"2026-12-29T12:40:16.765Z"},"handling":{"trigger":"owner","replyTo":[],"outside":[]}}', '{"text":"laptop 1","id":"laptop 1"}');
INSERT INTO messages VALUES (2, 'api:laptop 2', 'queued', '', 0, NULL, '{"tries":{"since":1798548016859,"due":0,"failures":0,"strikes":0},"attempts":[],"deliveries":[],"toolCalls":[],"tokens":0}', '{"message":{"id":"api:laptop 2","channel":"api","peerId":"owner","chatId":"laptop","text":"laptop 2","timestamp":"2026-12-29T12:40:16.850Z"},"handling":{"trigger":"owner","replyTo":[],"outside":[]}}', '{"text":"laptop 2","id":"laptop 2"}');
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
CREATE TABLE _cf_METADATA (
        key INTEGER PRIMARY KEY,
        value BLOB
      );
INSERT INTO _cf_METADATA VALUES (1, 1799152816786000000);

-- file: workerd/do/rouse-Session/0d8f68bcc432096d19429eea4d606fe88dbcd995327e8128098b7af1134578b4.sqlite
CREATE TABLE _cf_KV (
        key TEXT PRIMARY KEY,
        value BLOB
      ) WITHOUT ROWID;
INSERT INTO _cf_KV VALUES ('name', X'FF0F220C726F7573653A616C65727473');
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('followed', 'true');
INSERT INTO meta VALUES ('schemaVersion', '2');
CREATE TABLE messages (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, status TEXT NOT NULL, lane TEXT, held_until INTEGER NOT NULL,
    ended_at INTEGER, progress TEXT NOT NULL, envelope TEXT NOT NULL, raw TEXT NOT NULL);
INSERT INTO messages VALUES (1, 'alert:1e50097e-2d8b-4e0c-a193-0e8946776a49', 'done', NULL, 0, 1798548017082, '{"tries":{"since":1798548017015,"due":0,"failures":0,"strikes":0},"attempts":[{"at":"2026-12-29T12:40:17.051Z","subject":"agent:relay","durationMs":0},{"at":"2026-12-29T12:40:17.056Z","subject":"channel:alerts","durationMs":26}],"deliveries":[{"channel":"alerts","status":"sent","sentParts":1}],"toolCalls":[],"tokens":0,"agent":"relay","held":{"relay":{"strikes":0}},"exposure":"message","reply":{"text":"Rouse: channel:chat failed, and a message is dead.\nCause: HTTP 400: status 400\nWaiting: 0 messages.\nTo mend it: see why with `rouse messages list --status dead`, then run `rouse messages retry --status dead`, or `skip` to dismiss them","outside":[[0,234]]},"settings":{"alerts":"cb66b5e7"},"places":{"channel:alerts":1},"reportedTokens":0}', '{"message":{"id":"alert:1e50097e-2d8b-4e0c-a193-0e8946776a49","chatId":"rouse:alerts","text":"Rouse: channel:chat failed, and a message is dead.\nCause: HTTP 400: status 400\nWaiting: 0 messages.\nTo mend it: see why with `rouse messages list --status dead`, then run `rouse messages retry --status dead`, or `skip` to dismiss them","channel":"internal:alert","peerId":"system","timestamp":"2026-12-29T12:40:17.005Z"},"handling":{"trigger":"alert","replyTo":"alerts","agent":"relay","skills":[],"outside":[[0,234]]}}', '{"triggerType":"alert"}');
INSERT INTO messages VALUES (2, 'alert:5670f259-b969-47f4-a5a6-fc91faac93bc', 'done', NULL, 0, 1798548017154, '{"tries":{"since":1798548017129,"due":0,"failures":0,"strikes":0},"attempts":[{"at":"2026-12-29T12:40:17.145Z","subject":"agent:relay","durationMs":0},{"at":"2026-12-29T12:40:17.147Z","subject":"channel:alerts","durationMs":7}],"deliveries":[{"channel":"alerts","status":"sent","sentParts":1}],"toolCalls":[],"tokens":0,"agent":"relay","held":{"relay":{"strikes":0}},"exposure":"message","reply":{"text":"Rouse: agent:assistant failed, and a message is dead.\nCause: HTTP 400: status 400\nWaiting: 0 messages.\nTo mend it: see why with `rouse messages list --status dead`, then run `rouse messages retry --status dead`, or `skip` to dismiss them","outside":[[0,237]]},"settings":{"alerts":"cb66b5e7"},"places":{"channel:alerts":1},"reportedTokens":0}', '{"message":{"id":"alert:5670f259-b969-47f4-a5a6-fc91faac93bc","chatId":"rouse:alerts","text":"Rouse: agent:assistant failed, and a message is dead.\nCause: HTTP 400: status 400\nWaiting: 0 messages.\nTo mend it: see why with `rouse messages list --status dead`, then run `rouse messages retry --status dead`, or `skip` to dismiss them","channel":"internal:alert","peerId":"system","timestamp":"2026-12-29T12:40:17.121Z"},"handling":{"trigger":"alert","replyTo":"alerts","agent":"relay","skills":[],"outside":[[0,237]]}}', '{"triggerType":"alert"}');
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
CREATE TABLE _cf_METADATA (
        key INTEGER PRIMARY KEY,
        value BLOB
      );
INSERT INTO _cf_METADATA VALUES (1, NULL);

-- file: workerd/do/rouse-Session/246c24bd8766ef285f5580f10eb011cb2d743a92cced8e27134698dd92693fb0.sqlite
CREATE TABLE _cf_KV (
        key TEXT PRIMARY KEY,
        value BLOB
      ) WITHOUT ROWID;
INSERT INTO _cf_KV VALUES ('name', X'FF0F220A6665772D746F6B656E73');
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('followed', 'true');
INSERT INTO meta VALUES ('schemaVersion', '2');
CREATE TABLE messages (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, status TEXT NOT NULL, lane TEXT, held_until INTEGER NOT NULL,
    ended_at INTEGER, progress TEXT NOT NULL, envelope TEXT NOT NULL, raw TEXT NOT NULL);
INSERT INTO messages VALUES (1, 'api:few-tokens 1', 'done', NULL, 0, 1798548014615, '{"tries":{"since":1798548014530,"due":0,"failures":0,"strikes":0},"attempts":[{"at":"2026-12-29T12:40:14.600Z","subject":"agent:few-tokens","durationMs":15}],"deliveries":[],"toolCalls":[],"tokens":15,"agent":"few-tokens","held":{"few-tokens":{"strikes":0}},"costUsd":null,"model":"scripted","reply":{"text":"re: few-tokens 1","outside":[]},"reportedTokens":15}', '{"message":{"id":"api:few-tokens 1","channel":"api","peerId":"owner","chatId":"few-tokens","text":"few-tokens 1","timestamp":"2026-12-29T12:40:14.508Z"},"handling":{"trigger":"owner","replyTo":[],"outside":[]}}', '{"text":"few-tokens 1","id":"few-tokens 1"}');
INSERT INTO messages VALUES (2, 'api:few-tokens 2', 'done', NULL, 0, 1798548014696, '{"tries":{"since":1798548014650,"due":0,"failures":0,"strikes":0},"attempts":[{"at":"2026-12-29T12:40:14.676Z","subject":"agent:few-tokens","durationMs":20}],"deliveries":[],"toolCalls":[],"tokens":15,"agent":"few-tokens","held":{"few-tokens":{"strikes":0}},"costUsd":null,"model":"scripted","reply":{"text":"re: few-tokens 2","outside":[]},"reportedTokens":15}', '{"message":{"id":"api:few-tokens 2","channel":"api","peerId":"owner","chatId":"few-tokens","text":"few-tokens 2","timestamp":"2026-12-29T12:40:14.650Z"},"handling":{"trigger":"owner","replyTo":[],"outside":[]}}', '{"text":"few-tokens 2","id":"few-tokens 2"}');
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
CREATE TABLE _cf_METADATA (
        key INTEGER PRIMARY KEY,
        value BLOB
      );
INSERT INTO _cf_METADATA VALUES (1, NULL);

-- file: workerd/do/rouse-Session/28f102e00bb959405abdc863afe308e87961b923c5e3f73f93a04c787d0581f6.sqlite
CREATE TABLE _cf_KV (
        key TEXT PRIMARY KEY,
        value BLOB
      ) WITHOUT ROWID;
INSERT INTO _cf_KV VALUES ('name', X'FF0F220E776562686F6F6B3A646967657374');
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('followed', 'true');
INSERT INTO meta VALUES ('schemaVersion', '2');
CREATE TABLE messages (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, status TEXT NOT NULL, lane TEXT, held_until INTEGER NOT NULL,
    ended_at INTEGER, progress TEXT NOT NULL, envelope TEXT NOT NULL, raw TEXT NOT NULL);
INSERT INTO messages VALUES (1, 'webhook:digest:e5c7990e38adf52e1f932c333f130278326106a58f4bb0b88c698d80d0c9aa87', 'queued', 'webhook:digest', 1798551616706, NULL, '{"tries":{"since":1798548016706,"due":0,"failures":0,"strikes":0},"attempts":[],"deliveries":[],"toolCalls":[],"tokens":0}', '{"message":{"id":"webhook:digest:e5c7990e38adf52e1f932c333f130278326106a58f4bb0b88c698d80d0c9aa87","channel":"internal:webhook","peerId":"system","chatId":"webhook:digest","text":"digest 1","timestamp":"2026-12-29T12:40:16.689Z"},"handling":{"trigger":"webhook:digest","digest":"1h","skills":[],"outside":[[0,8]],"warnings":[]}}', '{"triggerType":"webhook","webhookId":"digest","payload":{"text":"digest 1"}}');
INSERT INTO messages VALUES (2, 'webhook:digest:1a0c01a1b1a629f8c18715ee7dae561dc89d62984d754f98987b55ce0672537b', 'queued', 'webhook:digest', 1798551616706, NULL, '{"tries":{"since":1798548016741,"due":0,"failures":0,"strikes":0},"attempts":[],"deliveries":[],"toolCalls":[],"tokens":0}', '{"message":{"id":"webhook:digest:1a0c01a1b1a629f8c18715ee7dae561dc89d62984d754f98987b55ce0672537b","channel":"internal:webhook","peerId":"system","chatId":"webhook:digest","text":"digest 2","timestamp":"2026-12-29T12:40:16.740Z"},"handling":{"trigger":"webhook:digest","digest":"1h","skills":[],"outside":[[0,8]],"warnings":[]}}', '{"triggerType":"webhook","webhookId":"digest","payload":{"text":"digest 2"}}');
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
CREATE TABLE _cf_METADATA (
        key INTEGER PRIMARY KEY,
        value BLOB
      );
INSERT INTO _cf_METADATA VALUES (1, 1798551616706000000);

-- file: workerd/do/rouse-Session/295a397736b1928de2fb5937e33c19650decb3aa8526d0b9bf29a032598529a2.sqlite
CREATE TABLE _cf_KV (
        key TEXT PRIMARY KEY,
        value BLOB
      ) WITHOUT ROWID;
INSERT INTO _cf_KV VALUES ('name', X'FF0F220B676D61696C3A696E626F78');
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('followed', 'true');
INSERT INTO meta VALUES ('schemaVersion', '2');
CREATE TABLE messages (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, status TEXT NOT NULL, lane TEXT, held_until INTEGER NOT NULL,
    ended_at INTEGER, progress TEXT NOT NULL, envelope TEXT NOT NULL, raw TEXT NOT NULL);
INSERT INTO messages VALUES (1, 'gmail-pubsub:20000000000002', 'done', NULL, 0, 1798548016337, '{"tries":{"since":1798548016249,"due":0,"failures":0,"strikes":0},"attempts":[{"at":"2026-12-29T12:40:16.295Z","subject":"agent:assistant","durationMs":24},{"at":"2026-12-29T12:40:16.325Z","subject":"channel:chat","durationMs":12}],"deliveries":[{"channel":"chat","status":"sent","sentParts":1}],"toolCalls":[],"tokens":15,"agent":"assistant","held":{"assistant":{"strikes":0}},"exposure":"message","costUsd":null,"model":"scripted","reply":{"text":"re: old mail","outside":[]},"settings":{"chat":"6ff0f8f0"},"places":{"channel:chat":1},"reportedTokens":15}', '{"message":{"id":"gmail-pubsub:20000000000002","channel":"internal:gmail-pubsub","peerId":"system","chatId":"gmail:inbox","text":"old mail","timestamp":"2026-12-29T12:40:16.248Z"},"handling":{"trigger":"gmail:inbox","skills":[],"outside":[[0,8]],"accounts":["inbox"],"warnings":[]}}', '{"triggerType":"gmail","messageId":"20000000000002","historyId":"9007199254740996"}');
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
CREATE TABLE _cf_METADATA (
        key INTEGER PRIMARY KEY,
        value BLOB
      );
INSERT INTO _cf_METADATA VALUES (1, NULL);

-- file: workerd/do/rouse-Session/4f29c30f0e95726f58d7888270798af99e0ec89c66b6e376d0f8b3df621e36e0.sqlite
CREATE TABLE _cf_KV (
        key TEXT PRIMARY KEY,
        value BLOB
      ) WITHOUT ROWID;
INSERT INTO _cf_KV VALUES ('name', X'FF0F22046D61696E');
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('followed', 'true');
INSERT INTO meta VALUES ('schemaVersion', '2');
CREATE TABLE messages (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, status TEXT NOT NULL, lane TEXT, held_until INTEGER NOT NULL,
    ended_at INTEGER, progress TEXT NOT NULL, envelope TEXT NOT NULL, raw TEXT NOT NULL);
INSERT INTO messages VALUES (1, 'webhook:in:done', 'done', NULL, 0, 1798548014029, '{"tries":{"since":1798548013425,"due":0,"failures":0,"strikes":0},"attempts":[{"at":"2026-12-29T12:40:13.760Z","subject":"agent:assistant","durationMs":217},{"at":"2026-12-29T12:40:13.984Z","subject":"channel:chat","durationMs":44}],"deliveries":[{"channel":"chat","status":"sent","sentParts":1}],"toolCalls":[],"tokens":15,"agent":"assistant","held":{"assistant":{"strikes":0}},"exposure":"message","costUsd":null,"model":"scripted","reply":{"text":"re: done","outside":[]},"settings":{"chat":"6ff0f8f0"},"places":{"channel:chat":1},"reportedTokens":15}', '{"message":{"id":"webhook:in:done","channel":"internal:webhook","peerId":"system","chatId":"main","text":"done","timestamp":"2026-12-29T12:40:13.309Z"},"handling":{"trigger":"webhook:in","skills":[],"outside":[[0,4]],"warnings":[]}}', '{"triggerType":"webhook","webhookId":"in","payload":{"text":"done"}}');
INSERT INTO messages VALUES (2, 'api:silent', 'silent', NULL, 0, 1798548014236, '{"tries":{"since":1798548014161,"due":0,"failures":0,"strikes":0},"attempts":[{"at":"2026-12-29T12:40:14.200Z","subject":"agent:assistant","durationMs":36}],"deliveries":[],"toolCalls":[],"tokens":15,"agent":"assistant","held":{"assistant":{"strikes":0}},"exposure":"history","costUsd":null,"model":"scripted","reply":{"text":"[SILENT]","outside":[]},"reportedTokens":15}', '{"message":{"id":"api:silent","channel":"api","peerId":"owner","chatId":"main","text":"silent","timestamp":"2026-12-29T12:40:14.160Z"},"handling":{"trigger":"owner","replyTo":[],"outside":[]}}', '{"text":"silent","id":"silent"}');
INSERT INTO messages VALUES (3, 'webhook:in:bounced', 'dead', NULL, 0, 1798548016977, '{"tries":{"since":1798548016923,"due":0,"failures":0,"strikes":0},"attempts":[{"at":"2026-12-29T12:40:16.945Z","subject":"agent:assistant","durationMs":14},{"at":"2026-12-29T12:40:16.965Z","subject":"channel:chat","durationMs":12,"error":"HTTP 400: status 400"}],"deliveries":[{"channel":"chat","status":"dead","sentParts":0,"error":"HTTP 400: status 400"}],"toolCalls":[],"tokens":15,"agent":"assistant","held":{"assistant":{"strikes":0}},"exposure":"message","costUsd":null,"model":"scripted","reply":{"text":"re: bounced","outside":[]},"settings":{"chat":"6ff0f8f0"},"places":{"channel:chat":1},"error":"HTTP 400: status 400","reportedTokens":15}', '{"message":{"id":"webhook:in:bounced","channel":"internal:webhook","peerId":"system","chatId":"main","text":"bounced","timestamp":"2026-12-29T12:40:16.922Z"},"handling":{"trigger":"webhook:in","skills":[],"outside":[[0,7]],"warnings":[]}}', '{"triggerType":"webhook","webhookId":"in","payload":{"text":"bounced"}}');
INSERT INTO messages VALUES (4, 'api:refused', 'dead', NULL, 0, 1798548017099, '{"tries":{"since":1798548017039,"due":0,"failures":0,"strikes":0},"attempts":[{"at":"2026-12-29T12:40:17.073Z","subject":"agent:assistant","durationMs":25,"error":"HTTP 400: status 400"}],"deliveries":[],"toolCalls":[],"tokens":0,"agent":"assistant","held":{"assistant":{"strikes":0}},"exposure":"history","error":"HTTP 400: status 400","reportedTokens":0}', '{"message":{"id":"api:refused","channel":"api","peerId":"owner","chatId":"main","text":"refused","timestamp":"2026-12-29T12:40:17.039Z"},"handling":{"trigger":"owner","replyTo":[],"outside":[]}}', '{"text":"refused","id":"refused"}');
INSERT INTO messages VALUES (5, 'webhook:in:117b48570e0122b8c42ee601f86b652c1e747d596b895d4a51c75f11ad852309', 'running', '', 0, NULL, '{"tries":{"since":1798548017188,"due":0,"failures":0,"strikes":0,"startedAt":1798548017217},"attempts":[],"deliveries":[],"toolCalls":[],"tokens":0,"agent":"assistant","held":{"assistant":{"strikes":0}}}', '{"message":{"id":"webhook:in:117b48570e0122b8c42ee601f86b652c1e747d596b895d4a51c75f11ad852309","channel":"internal:webhook","peerId":"system","chatId":"main","text":"cut off","timestamp":"2026-12-29T12:40:17.188Z"},"handling":{"trigger":"webhook:in","skills":[],"outside":[[0,7]],"warnings":[]}}', '{"triggerType":"webhook","webhookId":"in","payload":{"text":"cut off"}}');
INSERT INTO messages VALUES (6, 'webhook:in:c0eed028ea232f1dc0d180ec7a902f44d5579a63b0ea8b383b8b5db3776fb6e2', 'queued', '', 0, NULL, '{"tries":{"since":1798548017242,"due":0,"failures":0,"strikes":0},"attempts":[],"deliveries":[],"toolCalls":[],"tokens":0}', '{"message":{"id":"webhook:in:c0eed028ea232f1dc0d180ec7a902f44d5579a63b0ea8b383b8b5db3776fb6e2","channel":"internal:webhook","peerId":"system","chatId":"main","text":"queued 1","timestamp":"2026-12-29T12:40:17.241Z"},"handling":{"trigger":"webhook:in","skills":[],"outside":[[0,8]],"warnings":[]}}', '{"triggerType":"webhook","webhookId":"in","payload":{"text":"queued 1"}}');
INSERT INTO messages VALUES (7, 'api:skipped', 'skipped', NULL, 0, 1798548017263, '{"tries":{"since":1798548017258,"due":0,"failures":0,"strikes":0},"attempts":[],"deliveries":[],"toolCalls":[],"tokens":0,"error":"skipped by command","reportedTokens":0}', '{"message":{"id":"api:skipped","channel":"api","peerId":"owner","chatId":"main","text":"skipped","timestamp":"2026-12-29T12:40:17.258Z"},"handling":{"trigger":"owner","replyTo":[],"outside":[]}}', '{"text":"skipped","id":"skipped"}');
INSERT INTO messages VALUES (8, 'api:queued 2', 'queued', '', 0, NULL, '{"tries":{"since":1798548017296,"due":0,"failures":0,"strikes":0},"attempts":[],"deliveries":[],"toolCalls":[],"tokens":0}', '{"message":{"id":"api:queued 2","channel":"api","peerId":"owner","chatId":"main","text":"queued 2","timestamp":"2026-12-29T12:40:17.296Z"},"handling":{"trigger":"owner","replyTo":[],"outside":[]}}', '{"text":"queued 2","id":"queued 2"}');
INSERT INTO messages VALUES (9, 'cron:briefing:manual:a38c57a4-9c02-4fb7-802d-1723dfde30c6', 'queued', '', 0, NULL, '{"tries":{"since":1798548017331,"due":0,"failures":0,"strikes":0},"attempts":[],"deliveries":[],"toolCalls":[],"tokens":0}', '{"message":{"id":"cron:briefing:manual:a38c57a4-9c02-4fb7-802d-1723dfde30c6","channel":"internal:cron","peerId":"system","chatId":"main","text":"briefing","timestamp":"2026-12-29T12:40:17.330Z"},"handling":{"trigger":"cron:briefing","outside":[],"warnings":[]}}', '{"triggerType":"cron","jobId":"briefing"}');
INSERT INTO messages VALUES (10, 'webhook:in:e06ffb6379bccb50a39fdd9bc7f619c2b512bd6eaeff5a53ba0179d1ec44863c', 'queued', '', 0, NULL, '{"tries":{"since":1798548017341,"due":0,"failures":0,"strikes":0},"attempts":[],"deliveries":[],"toolCalls":[],"tokens":0}', '{"message":{"id":"webhook:in:e06ffb6379bccb50a39fdd9bc7f619c2b512bd6eaeff5a53ba0179d1ec44863c","channel":"internal:webhook","peerId":"system","chatId":"main","text":"queued 3","timestamp":"2026-12-29T12:40:17.339Z"},"handling":{"trigger":"webhook:in","skills":[],"outside":[[0,8]],"warnings":[]}}', '{"triggerType":"webhook","webhookId":"in","payload":{"text":"queued 3"}}');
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
CREATE TABLE _cf_METADATA (
        key INTEGER PRIMARY KEY,
        value BLOB
      );
INSERT INTO _cf_METADATA VALUES (1, 1798548017189000000);

-- file: workerd/do/rouse-Session/80ce77a65a7809406cec4aee7993e4808d172a08fa8bbcdc9490534ad5eb7442.sqlite
CREATE TABLE _cf_KV (
        key TEXT PRIMARY KEY,
        value BLOB
      ) WITHOUT ROWID;
INSERT INTO _cf_KV VALUES ('name', X'FF0F220B74687265652D7475726E73');
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('followed', 'true');
INSERT INTO meta VALUES ('schemaVersion', '2');
CREATE TABLE messages (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, status TEXT NOT NULL, lane TEXT, held_until INTEGER NOT NULL,
    ended_at INTEGER, progress TEXT NOT NULL, envelope TEXT NOT NULL, raw TEXT NOT NULL);
INSERT INTO messages VALUES (1, 'api:three-turns 1', 'done', NULL, 0, 1798548014385, '{"tries":{"since":1798548014320,"due":0,"failures":0,"strikes":0},"attempts":[{"at":"2026-12-29T12:40:14.364Z","subject":"agent:three-turns","durationMs":20}],"deliveries":[],"toolCalls":[],"tokens":15,"agent":"three-turns","held":{"three-turns":{"strikes":0}},"costUsd":null,"model":"scripted","reply":{"text":"re: three-turns 1","outside":[]},"reportedTokens":15}', '{"message":{"id":"api:three-turns 1","channel":"api","peerId":"owner","chatId":"three-turns","text":"three-turns 1","timestamp":"2026-12-29T12:40:14.297Z"},"handling":{"trigger":"owner","replyTo":[],"outside":[]}}', '{"text":"three-turns 1","id":"three-turns 1"}');
INSERT INTO messages VALUES (2, 'api:three-turns 2', 'done', NULL, 0, 1798548014474, '{"tries":{"since":1798548014427,"due":0,"failures":0,"strikes":0},"attempts":[{"at":"2026-12-29T12:40:14.451Z","subject":"agent:three-turns","durationMs":22}],"deliveries":[],"toolCalls":[],"tokens":15,"agent":"three-turns","held":{"three-turns":{"strikes":0}},"costUsd":null,"model":"scripted","reply":{"text":"re: three-turns 2","outside":[]},"reportedTokens":15}', '{"message":{"id":"api:three-turns 2","channel":"api","peerId":"owner","chatId":"three-turns","text":"three-turns 2","timestamp":"2026-12-29T12:40:14.421Z"},"handling":{"trigger":"owner","replyTo":[],"outside":[]}}', '{"text":"three-turns 2","id":"three-turns 2"}');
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
CREATE TABLE _cf_METADATA (
        key INTEGER PRIMARY KEY,
        value BLOB
      );
INSERT INTO _cf_METADATA VALUES (1, NULL);

-- file: workerd/do/rouse-Session/d8413bb6907bab7b7534c6fd4980796ecec3c4a08c6324cb683298af584f28cb.sqlite
CREATE TABLE _cf_KV (
        key TEXT PRIMARY KEY,
        value BLOB
      ) WITHOUT ROWID;
INSERT INTO _cf_KV VALUES ('name', X'FF0F22057061676573');
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('followed', 'true');
INSERT INTO meta VALUES ('gated:channel:pager', 'true');
INSERT INTO meta VALUES ('problems', '{"channel:pager":"unavailable http_503"}');
INSERT INTO meta VALUES ('schemaVersion', '2');
CREATE TABLE messages (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, status TEXT NOT NULL, lane TEXT, held_until INTEGER NOT NULL,
    ended_at INTEGER, progress TEXT NOT NULL, envelope TEXT NOT NULL, raw TEXT NOT NULL);
INSERT INTO messages VALUES (1, 'webhook:page:0621a1c111cfd4554a172d9ecd490a9a8d6e4e66e0f444491b716fb1d00ab1b9', 'replying', NULL, 0, NULL, '{"tries":{"since":1798548016430,"due":0,"failures":0,"strikes":0},"attempts":[{"at":"2026-12-29T12:40:16.473Z","subject":"agent:assistant","durationMs":28},{"at":"2026-12-29T12:40:16.502Z","subject":"channel:pager","durationMs":45,"error":"HTTP 503: status 503"}],"deliveries":[{"channel":"pager","status":"waiting","sentParts":0,"error":"HTTP 503: status 503"}],"toolCalls":[],"tokens":15,"agent":"assistant","held":{"assistant":{"strikes":0}},"exposure":"message","spent":{"assistant":{"tokens":15,"inputTokens":10,"outputTokens":5,"costUsd":null}},"costUsd":null,"model":"scripted","reply":{"text":"re: page 1","outside":[]},"settings":{"pager":"671493ef"},"places":{"channel:pager":1},"error":"HTTP 503: status 503"}', '{"message":{"id":"webhook:page:0621a1c111cfd4554a172d9ecd490a9a8d6e4e66e0f444491b716fb1d00ab1b9","channel":"internal:webhook","peerId":"system","chatId":"pages","text":"page 1","timestamp":"2026-12-29T12:40:16.415Z"},"handling":{"trigger":"webhook:page","replyTo":"pager","skills":[],"outside":[[0,6]],"warnings":[]}}', '{"triggerType":"webhook","webhookId":"page","payload":{"text":"page 1"}}');
INSERT INTO messages VALUES (2, 'webhook:page-and-chat:e49b3988b52f0294eefe8339cd73ed82847ff40c1dfcabbe2ef4da1875ab7f98', 'replying', NULL, 0, NULL, '{"tries":{"since":1798548016485,"due":0,"failures":0,"strikes":0},"attempts":[{"at":"2026-12-29T12:40:16.514Z","subject":"agent:assistant","durationMs":27},{"at":"2026-12-29T12:40:16.542Z","subject":"channel:chat","durationMs":83}],"deliveries":[{"channel":"chat","status":"sent","sentParts":1},{"channel":"pager","status":"waiting","sentParts":0}],"toolCalls":[],"tokens":15,"agent":"assistant","held":{"assistant":{"strikes":0}},"exposure":"message","spent":{"assistant":{"tokens":15,"inputTokens":10,"outputTokens":5,"costUsd":null}},"costUsd":null,"model":"scripted","reply":{"text":"re: page 2","outside":[]},"settings":{"chat":"6ff0f8f0","pager":"671493ef"},"places":{"channel:chat":1,"channel:pager":2}}', '{"message":{"id":"webhook:page-and-chat:e49b3988b52f0294eefe8339cd73ed82847ff40c1dfcabbe2ef4da1875ab7f98","channel":"internal:webhook","peerId":"system","chatId":"pages","text":"page 2","timestamp":"2026-12-29T12:40:16.482Z"},"handling":{"trigger":"webhook:page-and-chat","replyTo":["chat","pager"],"skills":[],"outside":[[0,6]],"warnings":[]}}', '{"triggerType":"webhook","webhookId":"page-and-chat","payload":{"text":"page 2"}}');
INSERT INTO messages VALUES (3, 'webhook:page:16283f82099f2d369b0fa47dbfd41b307fc73ac8d730fc995cd2887814ad274d', 'replying', NULL, 0, NULL, '{"tries":{"since":1798548016514,"due":0,"failures":0,"strikes":0},"attempts":[{"at":"2026-12-29T12:40:16.597Z","subject":"agent:assistant","durationMs":38}],"deliveries":[{"channel":"pager","status":"waiting","sentParts":0}],"toolCalls":[],"tokens":15,"agent":"assistant","held":{"assistant":{"strikes":0}},"exposure":"message","spent":{"assistant":{"tokens":15,"inputTokens":10,"outputTokens":5,"costUsd":null}},"costUsd":null,"model":"scripted","reply":{"text":"re: page 3","outside":[]},"settings":{"pager":"671493ef"},"places":{"channel:pager":3}}', '{"message":{"id":"webhook:page:16283f82099f2d369b0fa47dbfd41b307fc73ac8d730fc995cd2887814ad274d","channel":"internal:webhook","peerId":"system","chatId":"pages","text":"page 3","timestamp":"2026-12-29T12:40:16.498Z"},"handling":{"trigger":"webhook:page","replyTo":"pager","skills":[],"outside":[[0,6]],"warnings":[]}}', '{"triggerType":"webhook","webhookId":"page","payload":{"text":"page 3"}}');
CREATE INDEX waiting ON messages (lane) WHERE lane IS NOT NULL;
CREATE TABLE queue (lane TEXT NOT NULL, place INTEGER NOT NULL, tries TEXT NOT NULL, item TEXT NOT NULL,
    PRIMARY KEY (lane, place)) WITHOUT ROWID;
INSERT INTO queue VALUES ('channel:pager', 1, '{"since":1798548016501,"due":1799152816501,"failures":1,"strikes":0,"asleepAt":["channel:pager"]}', '"webhook:page:0621a1c111cfd4554a172d9ecd490a9a8d6e4e66e0f444491b716fb1d00ab1b9"');
INSERT INTO queue VALUES ('channel:pager', 2, '{"since":1798548016541,"due":0,"failures":0,"strikes":0}', '"webhook:page-and-chat:e49b3988b52f0294eefe8339cd73ed82847ff40c1dfcabbe2ef4da1875ab7f98"');
INSERT INTO queue VALUES ('channel:pager', 3, '{"since":1798548016642,"due":0,"failures":0,"strikes":0}', '"webhook:page:16283f82099f2d369b0fa47dbfd41b307fc73ac8d730fc995cd2887814ad274d"');
CREATE TABLE notices (seq INTEGER PRIMARY KEY, notice TEXT NOT NULL);
CREATE INDEX by_status ON messages (status) WHERE status IN ('asking', 'replying', 'silent', 'skipped', 'dead');
CREATE TABLE overflow (id TEXT NOT NULL, start INTEGER NOT NULL, json TEXT NOT NULL, PRIMARY KEY (id, start));
CREATE TABLE steps (id TEXT NOT NULL, place INTEGER NOT NULL, piece INTEGER NOT NULL, json TEXT NOT NULL,
    PRIMARY KEY (id, place, piece)) WITHOUT ROWID;
CREATE TRIGGER forget AFTER DELETE ON messages
    BEGIN DELETE FROM overflow WHERE id = old.id; DELETE FROM steps WHERE id = old.id; END;
CREATE TABLE errands (lane TEXT NOT NULL, place INTEGER NOT NULL, tries TEXT NOT NULL, item TEXT NOT NULL,
    PRIMARY KEY (lane, place)) WITHOUT ROWID;
CREATE TABLE _cf_METADATA (
        key INTEGER PRIMARY KEY,
        value BLOB
      );
INSERT INTO _cf_METADATA VALUES (1, 1799152816501000000);

-- file: workerd/do/rouse-Session/metadata.sqlite
CREATE TABLE _cf_ALARM (
      actor_id TEXT PRIMARY KEY,
      scheduled_time INTEGER
    ) WITHOUT ROWID;
INSERT INTO _cf_ALARM VALUES ('06abc91adcf7de9f991d7fd20a4491d38ffedce72d732d5ee6fb0589f4d1af15', 1799152816786000000);
INSERT INTO _cf_ALARM VALUES ('28f102e00bb959405abdc863afe308e87961b923c5e3f73f93a04c787d0581f6', 1798551616706000000);
INSERT INTO _cf_ALARM VALUES ('4f29c30f0e95726f58d7888270798af99e0ec89c66b6e376d0f8b3df621e36e0', 1798548017189000000);
INSERT INTO _cf_ALARM VALUES ('d8413bb6907bab7b7534c6fd4980796ecec3c4a08c6324cb683298af584f28cb', 1799152816501000000);
