-- file: deno/Budget-011a20d1cb930a996e3d333179ee2c76ff3df60065402530ffa204d26ce5af6b.sqlite
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('schemaVersion', '1');
INSERT INTO meta VALUES ('spending', '{"day":"2026-12-26","turns":2,"tokens":0}');

-- file: deno/Budget-42fa228330a243f28835fac9e71013e998b337055d1cfc881938de6398fa8234.sqlite
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('schemaVersion', '1');
INSERT INTO meta VALUES ('spending', '{"day":"2026-12-26","turns":2,"tokens":30}');

-- file: deno/Budget-5eec0dc419aa8337bf725f026fda9c78c1cb1c642eeaff9d6e1112f37783e942.sqlite
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('schemaVersion', '1');
INSERT INTO meta VALUES ('spending', '{"day":"2026-12-26","turns":1,"tokens":0}');

-- file: deno/Budget-a39a7ffad4a3013f29da97b84f264337f234c1cf9b3c40c7c30c677a8a18609a.sqlite
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('schemaVersion', '1');
INSERT INTO meta VALUES ('spending', '{"day":"2026-12-26","turns":9,"tokens":0}');

-- file: deno/EventBus-0d6e4079e36703ebd37c00722f5891d28b0e2811dc114b129215123adcce3605.sqlite
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('rolledUp', '100');
INSERT INTO meta VALUES ('schemaVersion', '1');
INSERT INTO meta VALUES ('settings', '"f90a495fa40e6873d7a0ffe51ce803c801aebdbdd576219a9e46d4823d5ed0bf"');
INSERT INTO meta VALUES ('totals', '{"events":{"message:done":{"times":5,"count":0},"message:silent":{"times":1,"count":0},"ping":{"times":94,"count":188}},"triggers":{"webhook:in":{"done":1,"silent":0,"skipped":0,"dead":0,"tokens":15,"last":{"status":"done","at":"2026-12-25T22:24:43.957Z","sessionId":"main","messageId":"webhook:in:done"}},"owner":{"done":4,"silent":1,"skipped":0,"dead":0,"tokens":75,"last":{"status":"done","at":"2026-12-25T22:24:44.335Z","sessionId":"few-tokens","messageId":"api:few-tokens 2"}}},"days":[{"day":"2026-12-26","done":5,"silent":1,"skipped":0,"dead":0,"tokens":90,"events":100}],"usage":{"day":"2026-12-25","webhooks":1,"otherMessages":5,"otherEvents":94}}');
CREATE TABLE events (seq INTEGER PRIMARY KEY, name TEXT NOT NULL, at INTEGER NOT NULL,
    last_done INTEGER, source TEXT, notice TEXT, data TEXT NOT NULL);
INSERT INTO events VALUES (1, 'message:done', 1798237483957, NULL, 'session:main', 'e8abc881-5ea3-48fe-9f5c-a92f685e966b', '{"sessionId":"main","messageId":"webhook:in:done","trigger":"webhook:in","durationMs":150,"tokens":15,"text":"done","reply":"re: done","agent":"assistant","channels":["chat"]}');
INSERT INTO events VALUES (2, 'message:silent', 1798237484015, 1, 'session:main', 'f14f4b52-fd84-453c-ac6c-6884b88cd2e7', '{"sessionId":"main","messageId":"api:silent","trigger":"owner","durationMs":36,"tokens":15,"text":"silent","reply":"[SILENT]","agent":"assistant","channels":[]}');
INSERT INTO events VALUES (3, 'message:done', 1798237484109, 1, 'session:three-turns', 'd364f222-3bfb-45d1-93bd-80c215bf5564', '{"sessionId":"three-turns","messageId":"api:three-turns 1","trigger":"owner","durationMs":67,"tokens":15,"text":"three-turns 1","reply":"re: three-turns 1","agent":"three-turns","channels":[]}');
INSERT INTO events VALUES (4, 'message:done', 1798237484158, 3, 'session:three-turns', '3981eefe-86cc-4518-b742-ccb276dc2a0a', '{"sessionId":"three-turns","messageId":"api:three-turns 2","trigger":"owner","durationMs":32,"tokens":15,"text":"three-turns 2","reply":"re: three-turns 2","agent":"three-turns","channels":[]}');
INSERT INTO events VALUES (5, 'message:done', 1798237484268, 4, 'session:few-tokens', '787cafcf-7154-40e3-9100-4589f9c94b9b', '{"sessionId":"few-tokens","messageId":"api:few-tokens 1","trigger":"owner","durationMs":75,"tokens":15,"text":"few-tokens 1","reply":"re: few-tokens 1","agent":"few-tokens","channels":[]}');
INSERT INTO events VALUES (6, 'message:done', 1798237484335, 5, 'session:few-tokens', '5087a416-a960-4a3c-851e-71bda24c8dac', '{"sessionId":"few-tokens","messageId":"api:few-tokens 2","trigger":"owner","durationMs":35,"tokens":15,"text":"few-tokens 2","reply":"re: few-tokens 2","agent":"few-tokens","channels":[]}');
INSERT INTO events VALUES (7, 'ping', 1798237484354, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (8, 'ping', 1798237484368, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (9, 'ping', 1798237484379, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (10, 'ping', 1798237484389, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (11, 'ping', 1798237484404, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (12, 'ping', 1798237484413, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (13, 'ping', 1798237484420, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (14, 'ping', 1798237484436, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (15, 'ping', 1798237484451, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (16, 'ping', 1798237484458, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (17, 'ping', 1798237484472, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (18, 'ping', 1798237484480, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (19, 'ping', 1798237484492, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (20, 'ping', 1798237484500, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (21, 'ping', 1798237484508, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (22, 'ping', 1798237484516, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (23, 'ping', 1798237484524, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (24, 'ping', 1798237484532, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (25, 'ping', 1798237484540, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (26, 'ping', 1798237484551, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (27, 'ping', 1798237484560, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (28, 'ping', 1798237484568, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (29, 'ping', 1798237484577, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (30, 'ping', 1798237484584, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (31, 'ping', 1798237484595, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (32, 'ping', 1798237484606, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (33, 'ping', 1798237484612, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (34, 'ping', 1798237484620, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (35, 'ping', 1798237484634, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (36, 'ping', 1798237484648, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (37, 'ping', 1798237484659, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (38, 'ping', 1798237484666, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (39, 'ping', 1798237484676, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (40, 'ping', 1798237484683, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (41, 'ping', 1798237484692, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (42, 'ping', 1798237484703, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (43, 'ping', 1798237484734, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (44, 'ping', 1798237484748, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (45, 'ping', 1798237484754, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (46, 'ping', 1798237484762, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (47, 'ping', 1798237484772, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (48, 'ping', 1798237484781, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (49, 'ping', 1798237484791, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (50, 'ping', 1798237484794, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (51, 'ping', 1798237484803, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (52, 'ping', 1798237484812, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (53, 'ping', 1798237484817, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (54, 'ping', 1798237484826, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (55, 'ping', 1798237484836, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (56, 'ping', 1798237484847, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (57, 'ping', 1798237484854, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (58, 'ping', 1798237484870, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (59, 'ping', 1798237484880, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (60, 'ping', 1798237484892, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (61, 'ping', 1798237484901, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (62, 'ping', 1798237484912, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (63, 'ping', 1798237484928, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (64, 'ping', 1798237484936, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (65, 'ping', 1798237484956, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (66, 'ping', 1798237484968, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (67, 'ping', 1798237484979, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (68, 'ping', 1798237484989, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (69, 'ping', 1798237485003, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (70, 'ping', 1798237485016, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (71, 'ping', 1798237485029, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (72, 'ping', 1798237485044, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (73, 'ping', 1798237485060, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (74, 'ping', 1798237485072, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (75, 'ping', 1798237485084, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (76, 'ping', 1798237485092, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (77, 'ping', 1798237485100, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (78, 'ping', 1798237485107, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (79, 'ping', 1798237485115, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (80, 'ping', 1798237485127, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (81, 'ping', 1798237485135, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (82, 'ping', 1798237485143, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (83, 'ping', 1798237485150, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (84, 'ping', 1798237485157, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (85, 'ping', 1798237485176, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (86, 'ping', 1798237485186, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (87, 'ping', 1798237485195, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (88, 'ping', 1798237485204, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (89, 'ping', 1798237485211, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (90, 'ping', 1798237485219, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (91, 'ping', 1798237485227, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (92, 'ping', 1798237485235, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (93, 'ping', 1798237485243, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (94, 'ping', 1798237485251, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (95, 'ping', 1798237485259, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (96, 'ping', 1798237485269, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (97, 'ping', 1798237485276, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (98, 'ping', 1798237485288, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (99, 'ping', 1798237485295, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (100, 'ping', 1798237485306, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (101, 'ping', 1798237485329, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (102, 'message:done', 1798237485491, 6, 'session:gmail:inbox', '8003d13a-dd8a-4498-b0bb-d2e7a42a7c47', '{"sessionId":"gmail:inbox","messageId":"gmail-pubsub:20000000000002","trigger":"gmail:inbox","durationMs":60,"tokens":15,"text":"old mail","reply":"re: old mail","agent":"assistant","channels":["chat"]}');
INSERT INTO events VALUES (103, 'problem:opened', 1798237485647, 102, 'session:pages', 'fe9fb0a9-2063-4b02-be34-7497f75158a0', '{"subject":"channel:pager","cause":"HTTP 503: status 503"}');
INSERT INTO events VALUES (104, 'problem:opened', 1798237485815, 102, 'session:laptop', 'bb53c7f9-2f9e-4f3a-ad1a-6f5462ef5e31', '{"subject":"node:macbook","cause":"the node \"macbook\" is not connected"}');
INSERT INTO events VALUES (105, 'backup:finished', 1798237485841, 102, NULL, NULL, '{"name":"photos","notBefore":1798238085838}');
INSERT INTO events VALUES (106, 'problem:opened', 1798237485846, 102, NULL, NULL, '{"subject":"handler:backup:finished#1","cause":"it is too early"}');
INSERT INTO events VALUES (107, 'problem:opened', 1798237485886, 102, 'session:main', '8610d809-f9ef-415b-9474-30035a8c5b84', '{"subject":"channel:chat","cause":"HTTP 400: status 400"}');
INSERT INTO events VALUES (108, 'message:dead', 1798237485886, 102, 'session:main', '9dffe3a8-9adc-45bb-a211-4abe8085a75c', '{"sessionId":"main","messageId":"webhook:in:bounced","trigger":"webhook:in","durationMs":28,"tokens":15,"error":"HTTP 400: status 400","text":"bounced","reply":"re: bounced","agent":"assistant","channels":[]}');
INSERT INTO events VALUES (109, 'message:done', 1798237485941, 102, 'session:rouse:alerts', '858432d5-bbfb-42eb-a469-0fb0c2619146', '{"sessionId":"rouse:alerts","messageId":"alert:c88fc173-a23e-4834-ae61-31689bba44c4","trigger":"alert","durationMs":21,"tokens":0,"text":"Rouse: channel:chat failed, and a message is dead.\nCause: HTTP 400: status 400\nWaiting: 0 messages.\nTo mend it: see why with `rouse messages list --status dead`, then run `rouse messages retry … [cut]","reply":"Rouse: channel:chat failed, and a message is dead.\nCause: HTTP 400: status 400\nWaiting: 0 messages.\nTo mend it: see why with `rouse messages list --status dead`, then run `rouse messages retry --status dead`","agent":"relay","channels":["alerts"]}');
INSERT INTO events VALUES (110, 'problem:opened', 1798237485980, 109, 'session:main', '4815559a-24b2-4cac-ac1d-0233ec879eb8', '{"subject":"agent:assistant","cause":"HTTP 400: status 400"}');
INSERT INTO events VALUES (111, 'message:dead', 1798237485980, 109, 'session:main', '02265e0b-a382-48c1-b20f-f79096634cb7', '{"sessionId":"main","messageId":"api:refused","trigger":"owner","durationMs":24,"tokens":0,"error":"HTTP 400: status 400","text":"refused","agent":"assistant","channels":[]}');
INSERT INTO events VALUES (112, 'message:done', 1798237486017, 109, 'session:rouse:alerts', 'cf57d711-f623-4599-b6b5-7a7f6f7a4dd1', '{"sessionId":"rouse:alerts","messageId":"alert:958fad9a-9047-46d5-9b86-341bd29a627b","trigger":"alert","durationMs":21,"tokens":0,"text":"Rouse: agent:assistant failed, and a message is dead.\nCause: HTTP 400: status 400\nWaiting: 0 messages.\nTo mend it: see why with `rouse messages list --status dead`, then run `rouse messages ret… [cut]","reply":"Rouse: agent:assistant failed, and a message is dead.\nCause: HTTP 400: status 400\nWaiting: 0 messages.\nTo mend it: see why with `rouse messages list --status dead`, then run `rouse messages retry --status dead`","agent":"relay","channels":["alerts"]}');
INSERT INTO events VALUES (113, 'message:skipped', 1798237486086, 112, 'session:main', 'b82fcb04-8d13-40ef-ab01-a0ec188cfbe0', '{"sessionId":"main","messageId":"api:skipped","trigger":"owner","durationMs":9,"tokens":0,"error":"skipped by command","text":"skipped","channels":[]}');
CREATE INDEX named ON events (name) WHERE name != 'message:done';
CREATE TABLE sources (seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, active_at INTEGER NOT NULL, notice TEXT);
INSERT INTO sources VALUES (1, 'cron', 1798237483408, NULL);
INSERT INTO sources VALUES (2, 'gmail:inbox', 1798237483704, NULL);
INSERT INTO sources VALUES (3, 'session:main', 1798237484015, 'f14f4b52-fd84-453c-ac6c-6884b88cd2e7');
INSERT INTO sources VALUES (4, 'session:three-turns', 1798237484158, '3981eefe-86cc-4518-b742-ccb276dc2a0a');
INSERT INTO sources VALUES (5, 'session:few-tokens', 1798237484335, '5087a416-a960-4a3c-851e-71bda24c8dac');
INSERT INTO sources VALUES (6, 'session:gmail:inbox', 1798237485439, NULL);
INSERT INTO sources VALUES (7, 'session:pages', 1798237485573, NULL);
INSERT INTO sources VALUES (8, 'session:webhook:digest', 1798237485707, NULL);
INSERT INTO sources VALUES (9, 'session:laptop', 1798237485771, NULL);
INSERT INTO sources VALUES (10, 'session:rouse:alerts', 1798237485927, NULL);
CREATE INDEX active ON sources (active_at);
CREATE TABLE problems (key TEXT PRIMARY KEY, problem TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO problems VALUES ('agent:assistant dead http_400', '{"subject":"agent:assistant","kind":"dead","code":"http_400","cause":"HTTP 400: status 400","key":"agent:assistant dead http_400","since":1798237485980,"alert":{"at":1798237485980,"place":1}}');
INSERT INTO problems VALUES ('channel:chat dead http_400', '{"subject":"channel:chat","kind":"dead","code":"http_400","cause":"HTTP 400: status 400","key":"channel:chat dead http_400","since":1798237485886,"alert":{"at":1798237485886,"place":1}}');
INSERT INTO problems VALUES ('channel:pager unavailable', '{"subject":"channel:pager","kind":"unavailable","code":"http_503","cause":"HTTP 503: status 503","key":"channel:pager unavailable","since":1798237485647,"alert":{"at":1798238385647,"place":1}}');
INSERT INTO problems VALUES ('handler:backup:finished#1 unavailable', '{"subject":"handler:backup:finished#1","kind":"unavailable","code":"early","cause":"it is too early","chain":["handler:backup:finished#1"],"key":"handler:backup:finished#1 unavailable","since":1798237485846,"alert":{"at":1798238385846,"place":1}}');
INSERT INTO problems VALUES ('node:macbook unavailable', '{"subject":"node:macbook","kind":"unavailable","code":"node_offline","cause":"the node \"macbook\" is not connected","fix":"run rouse connect macbook on that machine","key":"node:macbook unavailable","since":1798237485815,"alert":{"at":1798323885815,"place":1}}');
CREATE TABLE troubled (subject TEXT NOT NULL, source TEXT NOT NULL, key TEXT NOT NULL,
    PRIMARY KEY (subject, source)) WITHOUT ROWID;
INSERT INTO troubled VALUES ('channel:pager', 'session:pages', 'channel:pager unavailable');
INSERT INTO troubled VALUES ('handler:backup:finished#1', 'handler:backup:finished#1', 'handler:backup:finished#1 unavailable');
INSERT INTO troubled VALUES ('node:macbook', 'session:laptop', 'node:macbook unavailable');
CREATE TABLE queue (lane TEXT NOT NULL, place INTEGER NOT NULL, tries TEXT NOT NULL, item TEXT NOT NULL,
    PRIMARY KEY (lane, place)) WITHOUT ROWID;
INSERT INTO queue VALUES ('alert:channel:pager unavailable', 1, '{"since":1798237485654,"due":1798238385647,"failures":0,"strikes":0}', '{"problem":{"subject":"channel:pager","kind":"unavailable","code":"http_503","cause":"HTTP 503: status 503","key":"channel:pager unavailable","since":1798237485647},"id":"9ef41b07-a16e-4791-a6b9-1dc2856c3973"}');
INSERT INTO queue VALUES ('alert:handler:backup:finished#1 unavailable', 1, '{"since":1798237485847,"due":1798238385846,"failures":0,"strikes":0}', '{"problem":{"subject":"handler:backup:finished#1","kind":"unavailable","code":"early","cause":"it is too early","chain":["handler:backup:finished#1"],"key":"handler:backup:finished#1 unavailable","since":1798237485846},"id":"0355a840-c8d4-4c8c-afbd-b86ed5f990cc"}');
INSERT INTO queue VALUES ('alert:node:macbook unavailable', 1, '{"since":1798237485819,"due":1798323885815,"failures":0,"strikes":0}', '{"problem":{"subject":"node:macbook","kind":"unavailable","code":"node_offline","cause":"the node \"macbook\" is not connected","fix":"run rouse connect macbook on that machine","key":"node:macbook unavailable","since":1798237485815},"id":"cf588c8e-ed82-4c8a-aa2d-9823c7679195"}');
INSERT INTO queue VALUES ('handler:backup:finished#1', 1, '{"since":1798237485841,"due":1798238085838,"failures":1,"strikes":0}', '{"event":{"id":"105","name":"backup:finished","data":{"name":"photos","notBefore":1798238085838},"timestamp":"2026-12-25T22:24:45.841Z"},"chain":["handler:backup:finished#1"]}');

-- file: deno/Mailbox-caadbcffec9038112a5642fc15e5aa67de8723f20d00d02cf27d39b708070d2c.sqlite
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('cursor', '{"address":"me@example.com","startedAt":1798237483648,"historyId":"9007199254740996","listedAt":1798237485359}');
INSERT INTO meta VALUES ('prunedAt', '1798237485440');
INSERT INTO meta VALUES ('quotaPaidAt', '1798237485770');
INSERT INTO meta VALUES ('schemaVersion', '1');
INSERT INTO meta VALUES ('watch', '{"subject":"projects/my-project/topics/gmail-events INBOX","renewAt":1798323883691}');
INSERT INTO meta VALUES ('watched', 'true');
CREATE TABLE listed (position INTEGER PRIMARY KEY, id TEXT NOT NULL, historyId TEXT,
    failures INTEGER NOT NULL DEFAULT 0, due INTEGER NOT NULL DEFAULT 0);
CREATE TABLE dispatched (id TEXT PRIMARY KEY, at INTEGER NOT NULL) WITHOUT ROWID;
INSERT INTO dispatched VALUES ('20000000000002', 1798237485440);
CREATE TABLE notices (seq INTEGER PRIMARY KEY, notice TEXT NOT NULL);

-- file: deno/NodeLink-26b47209413e5776b8a32b9ef89bb47312a75875bf475d39a78e5ae4dcc095f3.sqlite
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('schemaVersion', '1');
CREATE TABLE notices (seq INTEGER PRIMARY KEY, notice TEXT NOT NULL);
CREATE TABLE sleepers (session TEXT PRIMARY KEY) WITHOUT ROWID;
INSERT INTO sleepers VALUES ('laptop');

-- file: deno/Scheduler-0d6e4079e36703ebd37c00722f5891d28b0e2811dc114b129215123adcce3605.sqlite
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('file', '"[\"Etc/GMT-8\",[[\"briefing\",true,\"0 12 * * *||Etc/GMT-8\"],[\"disabled\",true,\"0 12 * * *||Etc/GMT-8\"]]]"');
INSERT INTO meta VALUES ('schemaVersion', '1');
INSERT INTO meta VALUES ('watched', 'false');
CREATE TABLE jobs (id TEXT PRIMARY KEY, spec TEXT, by_agent INTEGER NOT NULL, timing TEXT NOT NULL,
    file_enabled INTEGER, enabled INTEGER NOT NULL, next_run INTEGER, due INTEGER, failures INTEGER NOT NULL DEFAULT 0,
    last_message TEXT) WITHOUT ROWID;
INSERT INTO jobs VALUES ('added', '{"id":"added","enabled":true,"schedule":"0 12 * * *","message":"added","missed":"once"}', 0, '0 12 * * *||Etc/GMT-8', NULL, 1, 1798257600000, 1798257600000, 0, NULL);
INSERT INTO jobs VALUES ('briefing', NULL, 0, '0 12 * * *||Etc/GMT-8', 1, 1, 1798257600000, 1798257600000, 0, NULL);
INSERT INTO jobs VALUES ('disabled', NULL, 0, '0 12 * * *||Etc/GMT-8', 1, 0, NULL, NULL, 0, NULL);
CREATE INDEX jobs_due ON jobs (due) WHERE due IS NOT NULL;
CREATE INDEX jobs_by_agent ON jobs (by_agent) WHERE by_agent = 1;
CREATE TABLE notices (seq INTEGER PRIMARY KEY, notice TEXT NOT NULL);

-- file: deno/Session-011a20d1cb930a996e3d333179ee2c76ff3df60065402530ffa204d26ce5af6b.sqlite
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('schemaVersion', '1');
INSERT INTO meta VALUES ('watched', 'true');
CREATE TABLE messages (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, status TEXT NOT NULL, lane TEXT, held_until INTEGER NOT NULL,
    ended_at INTEGER, progress TEXT NOT NULL, arrival TEXT NOT NULL, raw TEXT NOT NULL);
INSERT INTO messages VALUES (1, 'api:three-turns 1', 'done', NULL, 0, 1798237484109, '{"tries":{"since":1798237484042,"due":0,"failures":0,"strikes":0,"startedAt":1798237484052},"attempts":[{"at":"2026-12-25T22:24:44.052Z","subject":"agent:three-turns","durationMs":57}],"deliveries":[],"toolCalls":[],"tokens":15,"agent":"three-turns","counted":true,"reply":{"text":"re: three-turns 1","outside":[]}}', '{"message":{"id":"api:three-turns 1","channel":"api","peerId":"owner","chatId":"three-turns","text":"three-turns 1","timestamp":"2026-12-25T22:24:44.033Z"},"handling":{"trigger":"owner","replyTo":[],"outside":[]}}', '{"text":"three-turns 1","id":"three-turns 1"}');
INSERT INTO messages VALUES (2, 'api:three-turns 2', 'done', NULL, 0, 1798237484158, '{"tries":{"since":1798237484126,"due":0,"failures":0,"strikes":0,"startedAt":1798237484136},"attempts":[{"at":"2026-12-25T22:24:44.136Z","subject":"agent:three-turns","durationMs":22}],"deliveries":[],"toolCalls":[],"tokens":15,"agent":"three-turns","counted":true,"reply":{"text":"re: three-turns 2","outside":[]}}', '{"message":{"id":"api:three-turns 2","channel":"api","peerId":"owner","chatId":"three-turns","text":"three-turns 2","timestamp":"2026-12-25T22:24:44.126Z"},"handling":{"trigger":"owner","replyTo":[],"outside":[]}}', '{"text":"three-turns 2","id":"three-turns 2"}');
CREATE INDEX waiting ON messages (lane) WHERE lane IS NOT NULL;
CREATE INDEX unusual ON messages (status) WHERE status IN ('silent', 'skipped', 'dead');
CREATE TABLE queue (lane TEXT NOT NULL, place INTEGER NOT NULL, tries TEXT NOT NULL, item TEXT NOT NULL,
    PRIMARY KEY (lane, place)) WITHOUT ROWID;
CREATE TABLE notices (seq INTEGER PRIMARY KEY, notice TEXT NOT NULL);

-- file: deno/Session-0d6e4079e36703ebd37c00722f5891d28b0e2811dc114b129215123adcce3605.sqlite
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('schemaVersion', '1');
INSERT INTO meta VALUES ('watched', 'true');
CREATE TABLE messages (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, status TEXT NOT NULL, lane TEXT, held_until INTEGER NOT NULL,
    ended_at INTEGER, progress TEXT NOT NULL, arrival TEXT NOT NULL, raw TEXT NOT NULL);
INSERT INTO messages VALUES (1, 'webhook:in:done', 'done', NULL, 0, 1798237483957, '{"tries":{"since":1798237483807,"due":0,"failures":0,"strikes":0,"startedAt":1798237483842},"attempts":[{"at":"2026-12-25T22:24:43.842Z","subject":"agent:assistant","durationMs":99},{"at":"2026-12-25T22:24:43.943Z","subject":"channel:chat","durationMs":13}],"deliveries":[{"channel":"chat","status":"sent","sentParts":1}],"toolCalls":[],"tokens":15,"agent":"assistant","counted":true,"reply":{"text":"re: done","outside":[]},"places":{"channel:chat":1}}', '{"message":{"id":"webhook:in:done","channel":"internal:webhook","peerId":"system","chatId":"main","text":"done","timestamp":"2026-12-25T22:24:43.792Z"},"handling":{"trigger":"webhook:in","skills":[],"outside":[[0,4]],"warnings":[]}}', '{"triggerType":"webhook","webhookId":"in","payload":{"text":"done"}}');
INSERT INTO messages VALUES (2, 'api:silent', 'silent', NULL, 0, 1798237484015, '{"tries":{"since":1798237483979,"due":0,"failures":0,"strikes":0,"startedAt":1798237483985},"attempts":[{"at":"2026-12-25T22:24:43.985Z","subject":"agent:assistant","durationMs":30}],"deliveries":[],"toolCalls":[],"tokens":15,"agent":"assistant","counted":true,"reply":{"text":"[SILENT]","outside":[]}}', '{"message":{"id":"api:silent","channel":"api","peerId":"owner","chatId":"main","text":"silent","timestamp":"2026-12-25T22:24:43.979Z"},"handling":{"trigger":"owner","replyTo":[],"outside":[]}}', '{"text":"silent","id":"silent"}');
INSERT INTO messages VALUES (3, 'webhook:in:bounced', 'dead', NULL, 0, 1798237485886, '{"tries":{"since":1798237485858,"due":0,"failures":0,"strikes":0,"startedAt":1798237485865},"attempts":[{"at":"2026-12-25T22:24:45.865Z","subject":"agent:assistant","durationMs":11},{"at":"2026-12-25T22:24:45.877Z","subject":"channel:chat","durationMs":9,"error":"HTTP 400: status 400"}],"deliveries":[{"channel":"chat","status":"dead","sentParts":0,"error":"HTTP 400: status 400"}],"toolCalls":[],"tokens":15,"agent":"assistant","counted":true,"reply":{"text":"re: bounced","outside":[]},"places":{"channel:chat":1},"error":"HTTP 400: status 400"}', '{"message":{"id":"webhook:in:bounced","channel":"internal:webhook","peerId":"system","chatId":"main","text":"bounced","timestamp":"2026-12-25T22:24:45.858Z"},"handling":{"trigger":"webhook:in","skills":[],"outside":[[0,7]],"warnings":[]}}', '{"triggerType":"webhook","webhookId":"in","payload":{"text":"bounced"}}');
INSERT INTO messages VALUES (4, 'api:refused', 'dead', NULL, 0, 1798237485980, '{"tries":{"since":1798237485956,"due":0,"failures":0,"strikes":0,"startedAt":1798237485960},"attempts":[{"at":"2026-12-25T22:24:45.960Z","subject":"agent:assistant","durationMs":20,"error":"HTTP 400: status 400"}],"deliveries":[],"toolCalls":[],"tokens":0,"agent":"assistant","counted":true,"error":"HTTP 400: status 400"}', '{"message":{"id":"api:refused","channel":"api","peerId":"owner","chatId":"main","text":"refused","timestamp":"2026-12-25T22:24:45.955Z"},"handling":{"trigger":"owner","replyTo":[],"outside":[]}}', '{"text":"refused","id":"refused"}');
INSERT INTO messages VALUES (5, 'webhook:in:117b48570e0122b8c42ee601f86b652c1e747d596b895d4a51c75f11ad852309', 'running', '', 0, NULL, '{"tries":{"since":1798237486036,"due":0,"failures":0,"strikes":0,"startedAt":1798237486041},"attempts":[],"deliveries":[],"toolCalls":[],"tokens":0,"agent":"assistant"}', '{"message":{"id":"webhook:in:117b48570e0122b8c42ee601f86b652c1e747d596b895d4a51c75f11ad852309","channel":"internal:webhook","peerId":"system","chatId":"main","text":"cut off","timestamp":"2026-12-25T22:24:46.036Z"},"handling":{"trigger":"webhook:in","skills":[],"outside":[[0,7]],"warnings":[]}}', '{"triggerType":"webhook","webhookId":"in","payload":{"text":"cut off"}}');
INSERT INTO messages VALUES (6, 'webhook:in:c0eed028ea232f1dc0d180ec7a902f44d5579a63b0ea8b383b8b5db3776fb6e2', 'queued', '', 0, NULL, '{"tries":{"since":1798237486073,"due":0,"failures":0,"strikes":0},"attempts":[],"deliveries":[],"toolCalls":[],"tokens":0}', '{"message":{"id":"webhook:in:c0eed028ea232f1dc0d180ec7a902f44d5579a63b0ea8b383b8b5db3776fb6e2","channel":"internal:webhook","peerId":"system","chatId":"main","text":"queued 1","timestamp":"2026-12-25T22:24:46.073Z"},"handling":{"trigger":"webhook:in","skills":[],"outside":[[0,8]],"warnings":[]}}', '{"triggerType":"webhook","webhookId":"in","payload":{"text":"queued 1"}}');
INSERT INTO messages VALUES (7, 'api:skipped', 'skipped', NULL, 0, 1798237486086, '{"tries":{"since":1798237486077,"due":0,"failures":0,"strikes":0},"attempts":[],"deliveries":[],"toolCalls":[],"tokens":0,"error":"skipped by command"}', '{"message":{"id":"api:skipped","channel":"api","peerId":"owner","chatId":"main","text":"skipped","timestamp":"2026-12-25T22:24:46.077Z"},"handling":{"trigger":"owner","replyTo":[],"outside":[]}}', '{"text":"skipped","id":"skipped"}');
INSERT INTO messages VALUES (8, 'api:queued 2', 'queued', '', 0, NULL, '{"tries":{"since":1798237486102,"due":0,"failures":0,"strikes":0},"attempts":[],"deliveries":[],"toolCalls":[],"tokens":0}', '{"message":{"id":"api:queued 2","channel":"api","peerId":"owner","chatId":"main","text":"queued 2","timestamp":"2026-12-25T22:24:46.102Z"},"handling":{"trigger":"owner","replyTo":[],"outside":[]}}', '{"text":"queued 2","id":"queued 2"}');
INSERT INTO messages VALUES (9, 'cron:briefing:manual:51c78c1b-6c82-4363-bc83-4a697c766d34', 'queued', '', 0, NULL, '{"tries":{"since":1798237486106,"due":0,"failures":0,"strikes":0},"attempts":[],"deliveries":[],"toolCalls":[],"tokens":0}', '{"message":{"id":"cron:briefing:manual:51c78c1b-6c82-4363-bc83-4a697c766d34","channel":"internal:cron","peerId":"system","chatId":"main","text":"briefing","timestamp":"2026-12-25T22:24:46.106Z"},"handling":{"trigger":"cron:briefing","outside":[]}}', '{"triggerType":"cron","jobId":"briefing"}');
INSERT INTO messages VALUES (10, 'webhook:in:e06ffb6379bccb50a39fdd9bc7f619c2b512bd6eaeff5a53ba0179d1ec44863c', 'queued', '', 0, NULL, '{"tries":{"since":1798237486115,"due":0,"failures":0,"strikes":0},"attempts":[],"deliveries":[],"toolCalls":[],"tokens":0}', '{"message":{"id":"webhook:in:e06ffb6379bccb50a39fdd9bc7f619c2b512bd6eaeff5a53ba0179d1ec44863c","channel":"internal:webhook","peerId":"system","chatId":"main","text":"queued 3","timestamp":"2026-12-25T22:24:46.115Z"},"handling":{"trigger":"webhook:in","skills":[],"outside":[[0,8]],"warnings":[]}}', '{"triggerType":"webhook","webhookId":"in","payload":{"text":"queued 3"}}');
CREATE INDEX waiting ON messages (lane) WHERE lane IS NOT NULL;
CREATE INDEX unusual ON messages (status) WHERE status IN ('silent', 'skipped', 'dead');
CREATE TABLE queue (lane TEXT NOT NULL, place INTEGER NOT NULL, tries TEXT NOT NULL, item TEXT NOT NULL,
    PRIMARY KEY (lane, place)) WITHOUT ROWID;
CREATE TABLE notices (seq INTEGER PRIMARY KEY, notice TEXT NOT NULL);

-- file: deno/Session-42fa228330a243f28835fac9e71013e998b337055d1cfc881938de6398fa8234.sqlite
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('schemaVersion', '1');
INSERT INTO meta VALUES ('watched', 'true');
CREATE TABLE messages (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, status TEXT NOT NULL, lane TEXT, held_until INTEGER NOT NULL,
    ended_at INTEGER, progress TEXT NOT NULL, arrival TEXT NOT NULL, raw TEXT NOT NULL);
INSERT INTO messages VALUES (1, 'api:few-tokens 1', 'done', NULL, 0, 1798237484267, '{"tries":{"since":1798237484193,"due":0,"failures":0,"strikes":0,"startedAt":1798237484208},"attempts":[{"at":"2026-12-25T22:24:44.208Z","subject":"agent:few-tokens","durationMs":59}],"deliveries":[],"toolCalls":[],"tokens":15,"agent":"few-tokens","counted":true,"reply":{"text":"re: few-tokens 1","outside":[]}}', '{"message":{"id":"api:few-tokens 1","channel":"api","peerId":"owner","chatId":"few-tokens","text":"few-tokens 1","timestamp":"2026-12-25T22:24:44.179Z"},"handling":{"trigger":"owner","replyTo":[],"outside":[]}}', '{"text":"few-tokens 1","id":"few-tokens 1"}');
INSERT INTO messages VALUES (2, 'api:few-tokens 2', 'done', NULL, 0, 1798237484335, '{"tries":{"since":1798237484300,"due":0,"failures":0,"strikes":0,"startedAt":1798237484308},"attempts":[{"at":"2026-12-25T22:24:44.308Z","subject":"agent:few-tokens","durationMs":26}],"deliveries":[],"toolCalls":[],"tokens":15,"agent":"few-tokens","counted":true,"reply":{"text":"re: few-tokens 2","outside":[]}}', '{"message":{"id":"api:few-tokens 2","channel":"api","peerId":"owner","chatId":"few-tokens","text":"few-tokens 2","timestamp":"2026-12-25T22:24:44.299Z"},"handling":{"trigger":"owner","replyTo":[],"outside":[]}}', '{"text":"few-tokens 2","id":"few-tokens 2"}');
CREATE INDEX waiting ON messages (lane) WHERE lane IS NOT NULL;
CREATE INDEX unusual ON messages (status) WHERE status IN ('silent', 'skipped', 'dead');
CREATE TABLE queue (lane TEXT NOT NULL, place INTEGER NOT NULL, tries TEXT NOT NULL, item TEXT NOT NULL,
    PRIMARY KEY (lane, place)) WITHOUT ROWID;
CREATE TABLE notices (seq INTEGER PRIMARY KEY, notice TEXT NOT NULL);

-- file: deno/Session-5eec0dc419aa8337bf725f026fda9c78c1cb1c642eeaff9d6e1112f37783e942.sqlite
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('problems', '{"node:macbook":"unavailable node_offline"}');
INSERT INTO meta VALUES ('schemaVersion', '1');
INSERT INTO meta VALUES ('watched', 'true');
CREATE TABLE messages (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, status TEXT NOT NULL, lane TEXT, held_until INTEGER NOT NULL,
    ended_at INTEGER, progress TEXT NOT NULL, arrival TEXT NOT NULL, raw TEXT NOT NULL);
INSERT INTO messages VALUES (1, 'api:laptop 1', 'queued', '', 0, NULL, '{"tries":{"since":1798237485757,"due":1798259085814,"failures":1,"strikes":0},"attempts":[{"at":"2026-12-25T22:24:45.772Z","subject":"agent:laptop","durationMs":42,"error":"the node \"macbook\" is not connected"}],"deliveries":[],"toolCalls":[],"tokens":0,"agent":"laptop","counted":true,"error":"the node \"macbook\" is not connected"}', '{"message":{"id":"api:laptop 1","channel":"api","peerId":"owner","chatId":"laptop","text":"laptop 1","timestamp":"2026-12-25T22:24:45.736Z"},"handling":{"trigger":"owner","replyTo":[],"outside":[]}}', '{"text":"laptop 1","id":"laptop 1"}');
INSERT INTO messages VALUES (2, 'api:laptop 2', 'queued', '', 0, NULL, '{"tries":{"since":1798237485827,"due":0,"failures":0,"strikes":0},"attempts":[],"deliveries":[],"toolCalls":[],"tokens":0}', '{"message":{"id":"api:laptop 2","channel":"api","peerId":"owner","chatId":"laptop","text":"laptop 2","timestamp":"2026-12-25T22:24:45.826Z"},"handling":{"trigger":"owner","replyTo":[],"outside":[]}}', '{"text":"laptop 2","id":"laptop 2"}');
CREATE INDEX waiting ON messages (lane) WHERE lane IS NOT NULL;
CREATE INDEX unusual ON messages (status) WHERE status IN ('silent', 'skipped', 'dead');
CREATE TABLE queue (lane TEXT NOT NULL, place INTEGER NOT NULL, tries TEXT NOT NULL, item TEXT NOT NULL,
    PRIMARY KEY (lane, place)) WITHOUT ROWID;
CREATE TABLE notices (seq INTEGER PRIMARY KEY, notice TEXT NOT NULL);

-- file: deno/Session-60570f4fb7e2bb561b93ead531007ae6413a10b37ce23c57fb71fe78ebaca652.sqlite
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('schemaVersion', '1');
INSERT INTO meta VALUES ('watched', 'true');
CREATE TABLE messages (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, status TEXT NOT NULL, lane TEXT, held_until INTEGER NOT NULL,
    ended_at INTEGER, progress TEXT NOT NULL, arrival TEXT NOT NULL, raw TEXT NOT NULL);
INSERT INTO messages VALUES (1, 'alert:c88fc173-a23e-4834-ae61-31689bba44c4', 'done', NULL, 0, 1798237485940, '{"tries":{"since":1798237485919,"due":0,"failures":0,"strikes":0,"startedAt":1798237485928},"attempts":[{"at":"2026-12-25T22:24:45.928Z","subject":"agent:relay","durationMs":0},{"at":"2026-12-25T22:24:45.929Z","subject":"channel:alerts","durationMs":11}],"deliveries":[{"channel":"alerts","status":"sent","sentParts":1}],"toolCalls":[],"tokens":0,"agent":"relay","reply":{"text":"Rouse: channel:chat failed, and a message is dead.\nCause: HTTP 400: status 400\nWaiting: 0 messages.\nTo mend it: see why with `rouse messages list --status dead`, then run `rouse messages retry --status dead`","outside":[[0,207]]},"places":{"channel:alerts":1}}', '{"message":{"id":"alert:c88fc173-a23e-4834-ae61-31689bba44c4","channel":"internal:alert","peerId":"system","chatId":"rouse:alerts","text":"Rouse: channel:chat failed, and a message is dead.\nCause: HTTP 400: status 400\nWaiting: 0 messages.\nTo mend it: see why with `rouse messages list --status dead`, then run `rouse messages retry --status dead`","timestamp":"2026-12-25T22:24:45.906Z"},"handling":{"trigger":"alert","agent":"relay","replyTo":"alerts","skills":[],"outside":[[0,207]]}}', '{"triggerType":"alert"}');
INSERT INTO messages VALUES (2, 'alert:958fad9a-9047-46d5-9b86-341bd29a627b', 'done', NULL, 0, 1798237486016, '{"tries":{"since":1798237485995,"due":0,"failures":0,"strikes":0,"startedAt":1798237486004},"attempts":[{"at":"2026-12-25T22:24:46.004Z","subject":"agent:relay","durationMs":0},{"at":"2026-12-25T22:24:46.004Z","subject":"channel:alerts","durationMs":12}],"deliveries":[{"channel":"alerts","status":"sent","sentParts":1}],"toolCalls":[],"tokens":0,"agent":"relay","reply":{"text":"Rouse: agent:assistant failed, and a message is dead.\nCause: HTTP 400: status 400\nWaiting: 0 messages.\nTo mend it: see why with `rouse messages list --status dead`, then run `rouse messages retry --status dead`","outside":[[0,210]]},"places":{"channel:alerts":1}}', '{"message":{"id":"alert:958fad9a-9047-46d5-9b86-341bd29a627b","channel":"internal:alert","peerId":"system","chatId":"rouse:alerts","text":"Rouse: agent:assistant failed, and a message is dead.\nCause: HTTP 400: status 400\nWaiting: 0 messages.\nTo mend it: see why with `rouse messages list --status dead`, then run `rouse messages retry --status dead`","timestamp":"2026-12-25T22:24:45.992Z"},"handling":{"trigger":"alert","agent":"relay","replyTo":"alerts","skills":[],"outside":[[0,210]]}}', '{"triggerType":"alert"}');
CREATE INDEX waiting ON messages (lane) WHERE lane IS NOT NULL;
CREATE INDEX unusual ON messages (status) WHERE status IN ('silent', 'skipped', 'dead');
CREATE TABLE queue (lane TEXT NOT NULL, place INTEGER NOT NULL, tries TEXT NOT NULL, item TEXT NOT NULL,
    PRIMARY KEY (lane, place)) WITHOUT ROWID;
CREATE TABLE notices (seq INTEGER PRIMARY KEY, notice TEXT NOT NULL);

-- file: deno/Session-be607328ff7647d3464f4db268ddd7e49a2444c0e2d2ac56ab144225e5a58257.sqlite
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('schemaVersion', '1');
INSERT INTO meta VALUES ('watched', 'true');
CREATE TABLE messages (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, status TEXT NOT NULL, lane TEXT, held_until INTEGER NOT NULL,
    ended_at INTEGER, progress TEXT NOT NULL, arrival TEXT NOT NULL, raw TEXT NOT NULL);
INSERT INTO messages VALUES (1, 'webhook:digest:e5c7990e38adf52e1f932c333f130278326106a58f4bb0b88c698d80d0c9aa87', 'queued', 'webhook:digest', 1798241085693, NULL, '{"tries":{"since":1798237485693,"due":0,"failures":0,"strikes":0},"attempts":[],"deliveries":[],"toolCalls":[],"tokens":0}', '{"message":{"id":"webhook:digest:e5c7990e38adf52e1f932c333f130278326106a58f4bb0b88c698d80d0c9aa87","channel":"internal:webhook","peerId":"system","chatId":"webhook:digest","text":"digest 1","timestamp":"2026-12-25T22:24:45.684Z"},"handling":{"trigger":"webhook:digest","digest":"1h","skills":[],"outside":[[0,8]],"warnings":[]}}', '{"triggerType":"webhook","webhookId":"digest","payload":{"text":"digest 1"}}');
INSERT INTO messages VALUES (2, 'webhook:digest:1a0c01a1b1a629f8c18715ee7dae561dc89d62984d754f98987b55ce0672537b', 'queued', 'webhook:digest', 1798241085693, NULL, '{"tries":{"since":1798237485727,"due":0,"failures":0,"strikes":0},"attempts":[],"deliveries":[],"toolCalls":[],"tokens":0}', '{"message":{"id":"webhook:digest:1a0c01a1b1a629f8c18715ee7dae561dc89d62984d754f98987b55ce0672537b","channel":"internal:webhook","peerId":"system","chatId":"webhook:digest","text":"digest 2","timestamp":"2026-12-25T22:24:45.727Z"},"handling":{"trigger":"webhook:digest","digest":"1h","skills":[],"outside":[[0,8]],"warnings":[]}}', '{"triggerType":"webhook","webhookId":"digest","payload":{"text":"digest 2"}}');
CREATE INDEX waiting ON messages (lane) WHERE lane IS NOT NULL;
CREATE INDEX unusual ON messages (status) WHERE status IN ('silent', 'skipped', 'dead');
CREATE TABLE queue (lane TEXT NOT NULL, place INTEGER NOT NULL, tries TEXT NOT NULL, item TEXT NOT NULL,
    PRIMARY KEY (lane, place)) WITHOUT ROWID;
CREATE TABLE notices (seq INTEGER PRIMARY KEY, notice TEXT NOT NULL);

-- file: deno/Session-bfa062de040f55a15ce910800757061ec3d2fc31d6b7c72d9fa02b75a9ad1133.sqlite
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('problems', '{"channel:pager":"unavailable http_503"}');
INSERT INTO meta VALUES ('schemaVersion', '1');
INSERT INTO meta VALUES ('watched', 'true');
CREATE TABLE messages (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, status TEXT NOT NULL, lane TEXT, held_until INTEGER NOT NULL,
    ended_at INTEGER, progress TEXT NOT NULL, arrival TEXT NOT NULL, raw TEXT NOT NULL);
INSERT INTO messages VALUES (1, 'webhook:page:0621a1c111cfd4554a172d9ecd490a9a8d6e4e66e0f444491b716fb1d00ab1b9', 'replying', NULL, 0, NULL, '{"tries":{"since":1798237485565,"due":0,"failures":0,"strikes":0,"startedAt":1798237485574},"attempts":[{"at":"2026-12-25T22:24:45.574Z","subject":"agent:assistant","durationMs":31},{"at":"2026-12-25T22:24:45.605Z","subject":"channel:pager","durationMs":42,"error":"HTTP 503: status 503"}],"deliveries":[{"channel":"pager","status":"waiting","sentParts":0,"error":"HTTP 503: status 503"}],"toolCalls":[],"tokens":15,"agent":"assistant","counted":true,"reply":{"text":"re: page 1","outside":[]},"places":{"channel:pager":1},"error":"HTTP 503: status 503"}', '{"message":{"id":"webhook:page:0621a1c111cfd4554a172d9ecd490a9a8d6e4e66e0f444491b716fb1d00ab1b9","channel":"internal:webhook","peerId":"system","chatId":"pages","text":"page 1","timestamp":"2026-12-25T22:24:45.548Z"},"handling":{"trigger":"webhook:page","replyTo":"pager","skills":[],"outside":[[0,6]],"warnings":[]}}', '{"triggerType":"webhook","webhookId":"page","payload":{"text":"page 1"}}');
INSERT INTO messages VALUES (2, 'webhook:page-and-chat:e49b3988b52f0294eefe8339cd73ed82847ff40c1dfcabbe2ef4da1875ab7f98', 'replying', NULL, 0, NULL, '{"tries":{"since":1798237485608,"due":0,"failures":0,"strikes":0,"startedAt":1798237485609},"attempts":[{"at":"2026-12-25T22:24:45.609Z","subject":"agent:assistant","durationMs":21},{"at":"2026-12-25T22:24:45.630Z","subject":"channel:chat","durationMs":36}],"deliveries":[{"channel":"chat","status":"sent","sentParts":1},{"channel":"pager","status":"waiting","sentParts":0}],"toolCalls":[],"tokens":15,"agent":"assistant","counted":true,"reply":{"text":"re: page 2","outside":[]},"places":{"channel:chat":1,"channel:pager":2}}', '{"message":{"id":"webhook:page-and-chat:e49b3988b52f0294eefe8339cd73ed82847ff40c1dfcabbe2ef4da1875ab7f98","channel":"internal:webhook","peerId":"system","chatId":"pages","text":"page 2","timestamp":"2026-12-25T22:24:45.608Z"},"handling":{"trigger":"webhook:page-and-chat","replyTo":["chat","pager"],"skills":[],"outside":[[0,6]],"warnings":[]}}', '{"triggerType":"webhook","webhookId":"page-and-chat","payload":{"text":"page 2"}}');
INSERT INTO messages VALUES (3, 'webhook:page:16283f82099f2d369b0fa47dbfd41b307fc73ac8d730fc995cd2887814ad274d', 'replying', NULL, 0, NULL, '{"tries":{"since":1798237485637,"due":0,"failures":0,"strikes":0,"startedAt":1798237485637},"attempts":[{"at":"2026-12-25T22:24:45.637Z","subject":"agent:assistant","durationMs":34}],"deliveries":[{"channel":"pager","status":"waiting","sentParts":0}],"toolCalls":[],"tokens":15,"agent":"assistant","counted":true,"reply":{"text":"re: page 3","outside":[]},"places":{"channel:pager":3}}', '{"message":{"id":"webhook:page:16283f82099f2d369b0fa47dbfd41b307fc73ac8d730fc995cd2887814ad274d","channel":"internal:webhook","peerId":"system","chatId":"pages","text":"page 3","timestamp":"2026-12-25T22:24:45.637Z"},"handling":{"trigger":"webhook:page","replyTo":"pager","skills":[],"outside":[[0,6]],"warnings":[]}}', '{"triggerType":"webhook","webhookId":"page","payload":{"text":"page 3"}}');
CREATE INDEX waiting ON messages (lane) WHERE lane IS NOT NULL;
CREATE INDEX unusual ON messages (status) WHERE status IN ('silent', 'skipped', 'dead');
CREATE TABLE queue (lane TEXT NOT NULL, place INTEGER NOT NULL, tries TEXT NOT NULL, item TEXT NOT NULL,
    PRIMARY KEY (lane, place)) WITHOUT ROWID;
INSERT INTO queue VALUES ('channel:pager', 1, '{"since":1798237485605,"due":1798238085647,"failures":1,"strikes":0}', '"webhook:page:0621a1c111cfd4554a172d9ecd490a9a8d6e4e66e0f444491b716fb1d00ab1b9"');
INSERT INTO queue VALUES ('channel:pager', 2, '{"since":1798237485630,"due":0,"failures":0,"strikes":0}', '"webhook:page-and-chat:e49b3988b52f0294eefe8339cd73ed82847ff40c1dfcabbe2ef4da1875ab7f98"');
INSERT INTO queue VALUES ('channel:pager', 3, '{"since":1798237485671,"due":0,"failures":0,"strikes":0}', '"webhook:page:16283f82099f2d369b0fa47dbfd41b307fc73ac8d730fc995cd2887814ad274d"');
CREATE TABLE notices (seq INTEGER PRIMARY KEY, notice TEXT NOT NULL);

-- file: deno/Session-c5ad9c99fbb37a1a31e3fe1d5aee40d73072fc74b04bf63b483c7bd3756c6aaa.sqlite
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('schemaVersion', '1');
INSERT INTO meta VALUES ('watched', 'true');
CREATE TABLE messages (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, status TEXT NOT NULL, lane TEXT, held_until INTEGER NOT NULL,
    ended_at INTEGER, progress TEXT NOT NULL, arrival TEXT NOT NULL, raw TEXT NOT NULL);
INSERT INTO messages VALUES (1, 'gmail-pubsub:20000000000002', 'done', NULL, 0, 1798237485491, '{"tries":{"since":1798237485431,"due":0,"failures":0,"strikes":0,"startedAt":1798237485442},"attempts":[{"at":"2026-12-25T22:24:45.442Z","subject":"agent:assistant","durationMs":33},{"at":"2026-12-25T22:24:45.476Z","subject":"channel:chat","durationMs":11}],"deliveries":[{"channel":"chat","status":"sent","sentParts":1}],"toolCalls":[],"tokens":15,"agent":"assistant","counted":true,"reply":{"text":"re: old mail","outside":[]},"places":{"channel:chat":1}}', '{"message":{"id":"gmail-pubsub:20000000000002","channel":"internal:gmail-pubsub","peerId":"system","chatId":"gmail:inbox","text":"old mail","timestamp":"2026-12-25T22:24:45.431Z"},"handling":{"trigger":"gmail:inbox","skills":[],"outside":[[0,8]],"warnings":[]}}', '{"triggerType":"gmail","messageId":"20000000000002","historyId":"9007199254740996"}');
CREATE INDEX waiting ON messages (lane) WHERE lane IS NOT NULL;
CREATE INDEX unusual ON messages (status) WHERE status IN ('silent', 'skipped', 'dead');
CREATE TABLE queue (lane TEXT NOT NULL, place INTEGER NOT NULL, tries TEXT NOT NULL, item TEXT NOT NULL,
    PRIMARY KEY (lane, place)) WITHOUT ROWID;
CREATE TABLE notices (seq INTEGER PRIMARY KEY, notice TEXT NOT NULL);

-- file: deno/alarms.sqlite
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('schemaVersion', '1');
CREATE TABLE alarms (key TEXT PRIMARY KEY, time INTEGER NOT NULL) WITHOUT ROWID;
INSERT INTO alarms VALUES ('["EventBus","main"]', 1798238085838);
INSERT INTO alarms VALUES ('["Mailbox","inbox"]', 1798241085358);
INSERT INTO alarms VALUES ('["Scheduler","main"]', 1798257600000);
INSERT INTO alarms VALUES ('["Session","laptop"]', 1798259085814);
INSERT INTO alarms VALUES ('["Session","main"]', 1798237486036);
INSERT INTO alarms VALUES ('["Session","pages"]', 1798238085647);
INSERT INTO alarms VALUES ('["Session","webhook:digest"]', 1798241085693);
