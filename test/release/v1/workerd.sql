-- file: workerd/do/rouse-Budget/a9a62bf47328ecf5295025c5ce724396fbf9adaad6a310fb8bd19d9140f944d3.sqlite
CREATE TABLE _cf_KV (
        key TEXT PRIMARY KEY,
        value BLOB
      ) WITHOUT ROWID;
INSERT INTO _cf_KV VALUES ('name', X'FF0F22066C6170746F70');
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('schemaVersion', '1');
INSERT INTO meta VALUES ('spending', '{"day":"2026-12-26","turns":1,"tokens":0}');

-- file: workerd/do/rouse-Budget/d089fcd917f2cb6508d893324fad7d5e0002e29bad6fdaf9f76b6783660e7af1.sqlite
CREATE TABLE _cf_KV (
        key TEXT PRIMARY KEY,
        value BLOB
      ) WITHOUT ROWID;
INSERT INTO _cf_KV VALUES ('name', X'FF0F2209617373697374616E74');
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('schemaVersion', '1');
INSERT INTO meta VALUES ('spending', '{"day":"2026-12-26","turns":9,"tokens":0}');

-- file: workerd/do/rouse-Budget/e2e1022d037eb418c3769cb05c2701c9b504724605d0e3f85157cf1733c669f4.sqlite
CREATE TABLE _cf_KV (
        key TEXT PRIMARY KEY,
        value BLOB
      ) WITHOUT ROWID;
INSERT INTO _cf_KV VALUES ('name', X'FF0F220A6665772D746F6B656E73');
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('schemaVersion', '1');
INSERT INTO meta VALUES ('spending', '{"day":"2026-12-26","turns":2,"tokens":30}');

-- file: workerd/do/rouse-Budget/fb2f33841b422a249789ac44bc01513ad2cb94cb88bc09ff02c3543fa5383056.sqlite
CREATE TABLE _cf_KV (
        key TEXT PRIMARY KEY,
        value BLOB
      ) WITHOUT ROWID;
INSERT INTO _cf_KV VALUES ('name', X'FF0F220B74687265652D7475726E73');
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('schemaVersion', '1');
INSERT INTO meta VALUES ('spending', '{"day":"2026-12-26","turns":2,"tokens":0}');

-- file: workerd/do/rouse-Budget/metadata.sqlite
CREATE TABLE _cf_ALARM (
      actor_id TEXT PRIMARY KEY,
      scheduled_time INTEGER
    ) WITHOUT ROWID;

-- file: workerd/do/rouse-EventBus/3d16b9da2ccd38c91902f0c7966c92ce2a34ae171bc1cbd78b206ca36922b2fe.sqlite
CREATE TABLE _cf_KV (
        key TEXT PRIMARY KEY,
        value BLOB
      ) WITHOUT ROWID;
INSERT INTO _cf_KV VALUES ('name', X'FF0F22046D61696E');
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('rolledUp', '100');
INSERT INTO meta VALUES ('schemaVersion', '1');
INSERT INTO meta VALUES ('settings', '"495ffc1f003aefc32f7c3b157ee658d639965b662459d57eae3097f4cb0402bc"');
INSERT INTO meta VALUES ('totals', '{"events":{"message:done":{"times":5,"count":0},"message:silent":{"times":1,"count":0},"ping":{"times":94,"count":188}},"triggers":{"webhook:in":{"done":1,"silent":0,"skipped":0,"dead":0,"tokens":15,"last":{"status":"done","at":"2026-12-25T22:24:34.069Z","sessionId":"main","messageId":"webhook:in:done"}},"owner":{"done":4,"silent":1,"skipped":0,"dead":0,"tokens":75,"last":{"status":"done","at":"2026-12-25T22:24:34.654Z","sessionId":"few-tokens","messageId":"api:few-tokens 2"}}},"days":[{"day":"2026-12-26","done":5,"silent":1,"skipped":0,"dead":0,"tokens":90,"events":100}],"usage":{"day":"2026-12-25","webhooks":1,"otherMessages":5,"otherEvents":94}}');
CREATE TABLE events (seq INTEGER PRIMARY KEY, name TEXT NOT NULL, at INTEGER NOT NULL,
    last_done INTEGER, source TEXT, notice TEXT, data TEXT NOT NULL);
INSERT INTO events VALUES (1, 'message:done', 1798237474069, NULL, 'session:main', '4233c5e7-0619-4ddb-9730-7a9457270701', '{"sessionId":"main","messageId":"webhook:in:done","trigger":"webhook:in","durationMs":335,"tokens":15,"text":"done","reply":"re: done","agent":"assistant","channels":["chat"]}');
INSERT INTO events VALUES (2, 'message:silent', 1798237474238, 1, 'session:main', '14cd6880-9ca3-465e-963d-f6f65a5f9b1e', '{"sessionId":"main","messageId":"api:silent","trigger":"owner","durationMs":66,"tokens":15,"text":"silent","reply":"[SILENT]","agent":"assistant","channels":[]}');
INSERT INTO events VALUES (3, 'message:done', 1798237474394, 1, 'session:three-turns', 'a6f22812-4a47-4a99-9c2b-784a124f110b', '{"sessionId":"three-turns","messageId":"api:three-turns 1","trigger":"owner","durationMs":80,"tokens":15,"text":"three-turns 1","reply":"re: three-turns 1","agent":"three-turns","channels":[]}');
INSERT INTO events VALUES (4, 'message:done', 1798237474466, 3, 'session:three-turns', 'c02926fc-0449-41fa-96b2-50ee47de87ba', '{"sessionId":"three-turns","messageId":"api:three-turns 2","trigger":"owner","durationMs":32,"tokens":15,"text":"three-turns 2","reply":"re: three-turns 2","agent":"three-turns","channels":[]}');
INSERT INTO events VALUES (5, 'message:done', 1798237474605, 4, 'session:few-tokens', '39de2887-fa26-4250-b161-9dbc3ec8736a', '{"sessionId":"few-tokens","messageId":"api:few-tokens 1","trigger":"owner","durationMs":76,"tokens":15,"text":"few-tokens 1","reply":"re: few-tokens 1","agent":"few-tokens","channels":[]}');
INSERT INTO events VALUES (6, 'message:done', 1798237474654, 5, 'session:few-tokens', '89a2dc90-f847-429c-9fee-2324b86eece8', '{"sessionId":"few-tokens","messageId":"api:few-tokens 2","trigger":"owner","durationMs":32,"tokens":15,"text":"few-tokens 2","reply":"re: few-tokens 2","agent":"few-tokens","channels":[]}');
INSERT INTO events VALUES (7, 'ping', 1798237474678, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (8, 'ping', 1798237474692, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (9, 'ping', 1798237474710, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (10, 'ping', 1798237474719, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (11, 'ping', 1798237474733, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (12, 'ping', 1798237474746, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (13, 'ping', 1798237474756, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (14, 'ping', 1798237474764, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (15, 'ping', 1798237474774, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (16, 'ping', 1798237474787, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (17, 'ping', 1798237474800, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (18, 'ping', 1798237474808, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (19, 'ping', 1798237474816, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (20, 'ping', 1798237474824, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (21, 'ping', 1798237474833, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (22, 'ping', 1798237474845, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (23, 'ping', 1798237474857, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (24, 'ping', 1798237474871, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (25, 'ping', 1798237474883, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (26, 'ping', 1798237474894, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (27, 'ping', 1798237474903, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (28, 'ping', 1798237474912, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (29, 'ping', 1798237474921, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (30, 'ping', 1798237474932, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (31, 'ping', 1798237474950, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (32, 'ping', 1798237474964, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (33, 'ping', 1798237474972, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (34, 'ping', 1798237474980, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (35, 'ping', 1798237474988, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (36, 'ping', 1798237475002, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (37, 'ping', 1798237475013, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (38, 'ping', 1798237475029, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (39, 'ping', 1798237475045, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (40, 'ping', 1798237475063, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (41, 'ping', 1798237475079, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (42, 'ping', 1798237475098, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (43, 'ping', 1798237475111, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (44, 'ping', 1798237475120, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (45, 'ping', 1798237475128, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (46, 'ping', 1798237475136, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (47, 'ping', 1798237475144, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (48, 'ping', 1798237475151, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (49, 'ping', 1798237475165, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (50, 'ping', 1798237475171, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (51, 'ping', 1798237475177, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (52, 'ping', 1798237475184, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (53, 'ping', 1798237475193, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (54, 'ping', 1798237475206, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (55, 'ping', 1798237475213, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (56, 'ping', 1798237475229, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (57, 'ping', 1798237475240, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (58, 'ping', 1798237475249, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (59, 'ping', 1798237475258, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (60, 'ping', 1798237475275, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (61, 'ping', 1798237475284, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (62, 'ping', 1798237475294, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (63, 'ping', 1798237475310, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (64, 'ping', 1798237475320, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (65, 'ping', 1798237475328, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (66, 'ping', 1798237475335, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (67, 'ping', 1798237475344, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (68, 'ping', 1798237475350, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (69, 'ping', 1798237475370, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (70, 'ping', 1798237475380, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (71, 'ping', 1798237475393, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (72, 'ping', 1798237475404, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (73, 'ping', 1798237475410, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (74, 'ping', 1798237475418, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (75, 'ping', 1798237475424, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (76, 'ping', 1798237475431, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (77, 'ping', 1798237475440, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (78, 'ping', 1798237475447, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (79, 'ping', 1798237475456, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (80, 'ping', 1798237475467, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (81, 'ping', 1798237475476, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (82, 'ping', 1798237475486, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (83, 'ping', 1798237475494, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (84, 'ping', 1798237475507, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (85, 'ping', 1798237475517, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (86, 'ping', 1798237475525, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (87, 'ping', 1798237475536, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (88, 'ping', 1798237475560, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (89, 'ping', 1798237475572, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (90, 'ping', 1798237475580, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (91, 'ping', 1798237475586, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (92, 'ping', 1798237475596, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (93, 'ping', 1798237475608, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (94, 'ping', 1798237475617, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (95, 'ping', 1798237475631, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (96, 'ping', 1798237475640, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (97, 'ping', 1798237475654, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (98, 'ping', 1798237475665, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (99, 'ping', 1798237475685, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (100, 'ping', 1798237475706, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (101, 'ping', 1798237475733, 6, NULL, NULL, '{"count":2}');
INSERT INTO events VALUES (102, 'message:done', 1798237475914, 6, 'session:gmail:inbox', 'b89a1caf-b89f-4b21-8069-d5f91c64cb1e', '{"sessionId":"gmail:inbox","messageId":"gmail-pubsub:20000000000002","trigger":"gmail:inbox","durationMs":45,"tokens":15,"text":"old mail","reply":"re: old mail","agent":"assistant","channels":["chat"]}');
INSERT INTO events VALUES (103, 'problem:opened', 1798237476076, 102, 'session:pages', '1302bfd0-f3c8-4320-83d0-f610f87190d8', '{"subject":"channel:pager","cause":"HTTP 503: status 503"}');
INSERT INTO events VALUES (104, 'problem:opened', 1798237476292, 102, 'session:laptop', '1ba88625-217a-49ca-9e3d-2a9b3f4afd6f', '{"subject":"node:macbook","cause":"the node \"macbook\" is not connected"}');
INSERT INTO events VALUES (105, 'backup:finished', 1798237476331, 102, NULL, NULL, '{"name":"photos","notBefore":1798238076329}');
INSERT INTO events VALUES (106, 'problem:opened', 1798237476337, 102, NULL, NULL, '{"subject":"handler:backup:finished#1","cause":"it is too early"}');
INSERT INTO events VALUES (107, 'problem:opened', 1798237476388, 102, 'session:main', '42605aeb-dc91-42d7-8805-bf3b01ddac3d', '{"subject":"channel:chat","cause":"HTTP 400: status 400"}');
INSERT INTO events VALUES (108, 'message:dead', 1798237476388, 102, 'session:main', 'e255af5d-c621-494a-9217-64cc75017a2c', '{"sessionId":"main","messageId":"webhook:in:bounced","trigger":"webhook:in","durationMs":34,"tokens":15,"error":"HTTP 400: status 400","text":"bounced","reply":"re: bounced","agent":"assistant","channels":[]}');
INSERT INTO events VALUES (109, 'message:done', 1798237476477, 102, 'session:rouse:alerts', 'be252ef5-6c17-40bd-b8c3-a4285542d57e', '{"sessionId":"rouse:alerts","messageId":"alert:8ed96ce0-2dc6-497e-ac2d-97dc133deb8f","trigger":"alert","durationMs":60,"tokens":0,"text":"Rouse: channel:chat failed, and a message is dead.\nCause: HTTP 400: status 400\nWaiting: 0 messages.\nTo mend it: see why with `rouse messages list --status dead`, then run `rouse messages retry … [cut]","reply":"Rouse: channel:chat failed, and a message is dead.\nCause: HTTP 400: status 400\nWaiting: 0 messages.\nTo mend it: see why with `rouse messages list --status dead`, then run `rouse messages retry --status dead`","agent":"relay","channels":["alerts"]}');
INSERT INTO events VALUES (110, 'problem:opened', 1798237476531, 109, 'session:main', '6ae9487f-9d11-4453-8707-f34b57244c0b', '{"subject":"agent:assistant","cause":"HTTP 400: status 400"}');
INSERT INTO events VALUES (111, 'message:dead', 1798237476531, 109, 'session:main', 'b1e5e93b-c889-4d3a-a31c-44479d4e5c24', '{"sessionId":"main","messageId":"api:refused","trigger":"owner","durationMs":84,"tokens":0,"error":"HTTP 400: status 400","text":"refused","agent":"assistant","channels":[]}');
INSERT INTO events VALUES (112, 'message:done', 1798237476578, 109, 'session:rouse:alerts', 'e8d63710-e9e8-4812-b78d-c06114a087e4', '{"sessionId":"rouse:alerts","messageId":"alert:15222fb0-a5aa-450b-bdd1-2887d8340b6f","trigger":"alert","durationMs":22,"tokens":0,"text":"Rouse: agent:assistant failed, and a message is dead.\nCause: HTTP 400: status 400\nWaiting: 0 messages.\nTo mend it: see why with `rouse messages list --status dead`, then run `rouse messages ret… [cut]","reply":"Rouse: agent:assistant failed, and a message is dead.\nCause: HTTP 400: status 400\nWaiting: 0 messages.\nTo mend it: see why with `rouse messages list --status dead`, then run `rouse messages retry --status dead`","agent":"relay","channels":["alerts"]}');
INSERT INTO events VALUES (113, 'message:skipped', 1798237476711, 112, 'session:main', 'ae11cb8e-99be-4f5c-9e75-95708188f1c4', '{"sessionId":"main","messageId":"api:skipped","trigger":"owner","durationMs":18,"tokens":0,"error":"skipped by command","text":"skipped","channels":[]}');
CREATE INDEX named ON events (name) WHERE name != 'message:done';
CREATE TABLE sources (seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, active_at INTEGER NOT NULL, notice TEXT);
INSERT INTO sources VALUES (1, 'cron', 1798237473253, NULL);
INSERT INTO sources VALUES (2, 'session:main', 1798237474238, '14cd6880-9ca3-465e-963d-f6f65a5f9b1e');
INSERT INTO sources VALUES (3, 'gmail:inbox', 1798237474226, NULL);
INSERT INTO sources VALUES (4, 'session:three-turns', 1798237474466, 'c02926fc-0449-41fa-96b2-50ee47de87ba');
INSERT INTO sources VALUES (5, 'session:few-tokens', 1798237474654, '89a2dc90-f847-429c-9fee-2324b86eece8');
INSERT INTO sources VALUES (6, 'session:gmail:inbox', 1798237475874, NULL);
INSERT INTO sources VALUES (7, 'session:pages', 1798237475984, NULL);
INSERT INTO sources VALUES (8, 'session:webhook:digest', 1798237476174, NULL);
INSERT INTO sources VALUES (9, 'session:laptop', 1798237476246, NULL);
INSERT INTO sources VALUES (10, 'session:rouse:alerts', 1798237476437, NULL);
CREATE INDEX active ON sources (active_at);
CREATE TABLE problems (key TEXT PRIMARY KEY, problem TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO problems VALUES ('agent:assistant dead http_400', '{"subject":"agent:assistant","kind":"dead","code":"http_400","cause":"HTTP 400: status 400","key":"agent:assistant dead http_400","since":1798237476531,"alert":{"at":1798237476531,"place":1}}');
INSERT INTO problems VALUES ('channel:chat dead http_400', '{"subject":"channel:chat","kind":"dead","code":"http_400","cause":"HTTP 400: status 400","key":"channel:chat dead http_400","since":1798237476388,"alert":{"at":1798237476388,"place":1}}');
INSERT INTO problems VALUES ('channel:pager unavailable', '{"subject":"channel:pager","kind":"unavailable","code":"http_503","cause":"HTTP 503: status 503","key":"channel:pager unavailable","since":1798237476076,"alert":{"at":1798238376076,"place":1}}');
INSERT INTO problems VALUES ('handler:backup:finished#1 unavailable', '{"subject":"handler:backup:finished#1","kind":"unavailable","code":"early","cause":"it is too early","chain":["handler:backup:finished#1"],"key":"handler:backup:finished#1 unavailable","since":1798237476337,"alert":{"at":1798238376337,"place":1}}');
INSERT INTO problems VALUES ('node:macbook unavailable', '{"subject":"node:macbook","kind":"unavailable","code":"node_offline","cause":"the node \"macbook\" is not connected","fix":"run rouse connect macbook on that machine","key":"node:macbook unavailable","since":1798237476292,"alert":{"at":1798323876292,"place":1}}');
CREATE TABLE troubled (subject TEXT NOT NULL, source TEXT NOT NULL, key TEXT NOT NULL,
    PRIMARY KEY (subject, source)) WITHOUT ROWID;
INSERT INTO troubled VALUES ('channel:pager', 'session:pages', 'channel:pager unavailable');
INSERT INTO troubled VALUES ('handler:backup:finished#1', 'handler:backup:finished#1', 'handler:backup:finished#1 unavailable');
INSERT INTO troubled VALUES ('node:macbook', 'session:laptop', 'node:macbook unavailable');
CREATE TABLE queue (lane TEXT NOT NULL, place INTEGER NOT NULL, tries TEXT NOT NULL, item TEXT NOT NULL,
    PRIMARY KEY (lane, place)) WITHOUT ROWID;
INSERT INTO queue VALUES ('alert:channel:pager unavailable', 1, '{"since":1798237476080,"due":1798238376076,"failures":0,"strikes":0}', '{"problem":{"subject":"channel:pager","kind":"unavailable","code":"http_503","cause":"HTTP 503: status 503","key":"channel:pager unavailable","since":1798237476076},"id":"eb0bd072-c897-4a9f-a496-ffa99dc982b5"}');
INSERT INTO queue VALUES ('alert:handler:backup:finished#1 unavailable', 1, '{"since":1798237476337,"due":1798238376337,"failures":0,"strikes":0}', '{"problem":{"subject":"handler:backup:finished#1","kind":"unavailable","code":"early","cause":"it is too early","chain":["handler:backup:finished#1"],"key":"handler:backup:finished#1 unavailable","since":1798237476337},"id":"5fb022f0-b896-4793-ba27-061875f31900"}');
INSERT INTO queue VALUES ('alert:node:macbook unavailable', 1, '{"since":1798237476299,"due":1798323876292,"failures":0,"strikes":0}', '{"problem":{"subject":"node:macbook","kind":"unavailable","code":"node_offline","cause":"the node \"macbook\" is not connected","fix":"run rouse connect macbook on that machine","key":"node:macbook unavailable","since":1798237476292},"id":"a89d11e9-8d11-4eec-81b7-ecc7c54c02c7"}');
INSERT INTO queue VALUES ('handler:backup:finished#1', 1, '{"since":1798237476331,"due":1798238076329,"failures":1,"strikes":0}', '{"event":{"id":"105","name":"backup:finished","data":{"name":"photos","notBefore":1798238076329},"timestamp":"2026-12-25T22:24:36.331Z"},"chain":["handler:backup:finished#1"]}');
CREATE TABLE _cf_METADATA (
        key INTEGER PRIMARY KEY,
        value BLOB
      );
INSERT INTO _cf_METADATA VALUES (1, 1798238076329000000);

-- file: workerd/do/rouse-EventBus/metadata.sqlite
CREATE TABLE _cf_ALARM (
      actor_id TEXT PRIMARY KEY,
      scheduled_time INTEGER
    ) WITHOUT ROWID;
INSERT INTO _cf_ALARM VALUES ('3d16b9da2ccd38c91902f0c7966c92ce2a34ae171bc1cbd78b206ca36922b2fe', 1798238076329000000);

-- file: workerd/do/rouse-Mailbox/363fbe930a5bb2422265f2fb085e9f8b90ac9f04ae53033a457cd216208f8ca1.sqlite
CREATE TABLE _cf_KV (
        key TEXT PRIMARY KEY,
        value BLOB
      ) WITHOUT ROWID;
INSERT INTO _cf_KV VALUES ('name', X'FF0F2205696E626F78');
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('cursor', '{"address":"me@example.com","startedAt":1798237474109,"historyId":"9007199254740996","listedAt":1798237475772}');
INSERT INTO meta VALUES ('prunedAt', '1798237475872');
INSERT INTO meta VALUES ('quotaPaidAt', '1798237476202');
INSERT INTO meta VALUES ('schemaVersion', '1');
INSERT INTO meta VALUES ('watch', '{"subject":"projects/my-project/topics/gmail-events INBOX","renewAt":1798323874180}');
INSERT INTO meta VALUES ('watched', 'true');
CREATE TABLE listed (position INTEGER PRIMARY KEY, id TEXT NOT NULL, historyId TEXT,
    failures INTEGER NOT NULL DEFAULT 0, due INTEGER NOT NULL DEFAULT 0);
CREATE TABLE dispatched (id TEXT PRIMARY KEY, at INTEGER NOT NULL) WITHOUT ROWID;
INSERT INTO dispatched VALUES ('20000000000002', 1798237475872);
CREATE TABLE notices (seq INTEGER PRIMARY KEY, notice TEXT NOT NULL);
CREATE TABLE _cf_METADATA (
        key INTEGER PRIMARY KEY,
        value BLOB
      );
INSERT INTO _cf_METADATA VALUES (1, 1798241075772000000);

-- file: workerd/do/rouse-Mailbox/metadata.sqlite
CREATE TABLE _cf_ALARM (
      actor_id TEXT PRIMARY KEY,
      scheduled_time INTEGER
    ) WITHOUT ROWID;
INSERT INTO _cf_ALARM VALUES ('363fbe930a5bb2422265f2fb085e9f8b90ac9f04ae53033a457cd216208f8ca1', 1798241075772000000);

-- file: workerd/do/rouse-NodeLink/eee78c7a85fdbcfe9581983181719045dbb3bf272faecdb05387980549c738e0.sqlite
CREATE TABLE _cf_KV (
        key TEXT PRIMARY KEY,
        value BLOB
      ) WITHOUT ROWID;
INSERT INTO _cf_KV VALUES ('name', X'FF0F22076D6163626F6F6B');
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('schemaVersion', '1');
CREATE TABLE notices (seq INTEGER PRIMARY KEY, notice TEXT NOT NULL);
CREATE TABLE sleepers (session TEXT PRIMARY KEY) WITHOUT ROWID;
INSERT INTO sleepers VALUES ('laptop');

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
CREATE TABLE _cf_METADATA (
        key INTEGER PRIMARY KEY,
        value BLOB
      );
INSERT INTO _cf_METADATA VALUES (1, 1798257600000000000);

-- file: workerd/do/rouse-Scheduler/metadata.sqlite
CREATE TABLE _cf_ALARM (
      actor_id TEXT PRIMARY KEY,
      scheduled_time INTEGER
    ) WITHOUT ROWID;
INSERT INTO _cf_ALARM VALUES ('58340e1a778cd10dcc77eb45097e5cf791ad1182771a08cde34692934473356c', 1798257600000000000);

-- file: workerd/do/rouse-Session/06abc91adcf7de9f991d7fd20a4491d38ffedce72d732d5ee6fb0589f4d1af15.sqlite
CREATE TABLE _cf_KV (
        key TEXT PRIMARY KEY,
        value BLOB
      ) WITHOUT ROWID;
INSERT INTO _cf_KV VALUES ('name', X'FF0F22066C6170746F70');
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('problems', '{"node:macbook":"unavailable node_offline"}');
INSERT INTO meta VALUES ('schemaVersion', '1');
INSERT INTO meta VALUES ('watched', 'true');
CREATE TABLE messages (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, status TEXT NOT NULL, lane TEXT, held_until INTEGER NOT NULL,
    ended_at INTEGER, progress TEXT NOT NULL, arrival TEXT NOT NULL, raw TEXT NOT NULL);
INSERT INTO messages VALUES (1, 'api:laptop 1', 'queued', '', 0, NULL, '{"tries":{"since":1798237476237,"due":1798259076291,"failures":1,"strikes":0},"attempts":[{"at":"2026-12-25T22:24:36.253Z","subject":"agent:laptop","durationMs":38,"error":"the node \"macbook\" is not connected"}],"deliveries":[],"toolCalls":[],"tokens":0,"agent":"laptop","counted":true,"error":"the node \"macbook\" is not connected"}', '{"message":{"id":"api:laptop 1","channel":"api","peerId":"owner","chatId":"laptop","text":"laptop 1","timestamp":"2026-12-25T22:24:36.229Z"},"handling":{"trigger":"owner","replyTo":[],"outside":[]}}', '{"text":"laptop 1","id":"laptop 1"}');
INSERT INTO messages VALUES (2, 'api:laptop 2', 'queued', '', 0, NULL, '{"tries":{"since":1798237476312,"due":0,"failures":0,"strikes":0},"attempts":[],"deliveries":[],"toolCalls":[],"tokens":0}', '{"message":{"id":"api:laptop 2","channel":"api","peerId":"owner","chatId":"laptop","text":"laptop 2","timestamp":"2026-12-25T22:24:36.311Z"},"handling":{"trigger":"owner","replyTo":[],"outside":[]}}', '{"text":"laptop 2","id":"laptop 2"}');
CREATE INDEX waiting ON messages (lane) WHERE lane IS NOT NULL;
CREATE INDEX unusual ON messages (status) WHERE status IN ('silent', 'skipped', 'dead');
CREATE TABLE queue (lane TEXT NOT NULL, place INTEGER NOT NULL, tries TEXT NOT NULL, item TEXT NOT NULL,
    PRIMARY KEY (lane, place)) WITHOUT ROWID;
CREATE TABLE notices (seq INTEGER PRIMARY KEY, notice TEXT NOT NULL);
CREATE TABLE _cf_METADATA (
        key INTEGER PRIMARY KEY,
        value BLOB
      );
INSERT INTO _cf_METADATA VALUES (1, 1798259076291000000);

-- file: workerd/do/rouse-Session/0d8f68bcc432096d19429eea4d606fe88dbcd995327e8128098b7af1134578b4.sqlite
CREATE TABLE _cf_KV (
        key TEXT PRIMARY KEY,
        value BLOB
      ) WITHOUT ROWID;
INSERT INTO _cf_KV VALUES ('name', X'FF0F220C726F7573653A616C65727473');
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('schemaVersion', '1');
INSERT INTO meta VALUES ('watched', 'true');
CREATE TABLE messages (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, status TEXT NOT NULL, lane TEXT, held_until INTEGER NOT NULL,
    ended_at INTEGER, progress TEXT NOT NULL, arrival TEXT NOT NULL, raw TEXT NOT NULL);
INSERT INTO messages VALUES (1, 'alert:8ed96ce0-2dc6-497e-ac2d-97dc133deb8f', 'done', NULL, 0, 1798237476477, '{"tries":{"since":1798237476417,"due":0,"failures":0,"strikes":0,"startedAt":1798237476456},"attempts":[{"at":"2026-12-25T22:24:36.456Z","subject":"agent:relay","durationMs":1},{"at":"2026-12-25T22:24:36.457Z","subject":"channel:alerts","durationMs":19}],"deliveries":[{"channel":"alerts","status":"sent","sentParts":1}],"toolCalls":[],"tokens":0,"agent":"relay","reply":{"text":"Rouse: channel:chat failed, and a message is dead.\nCause: HTTP 400: status 400\nWaiting: 0 messages.\nTo mend it: see why with `rouse messages list --status dead`, then run `rouse messages retry --status dead`","outside":[[0,207]]},"places":{"channel:alerts":1}}', '{"message":{"id":"alert:8ed96ce0-2dc6-497e-ac2d-97dc133deb8f","channel":"internal:alert","peerId":"system","chatId":"rouse:alerts","text":"Rouse: channel:chat failed, and a message is dead.\nCause: HTTP 400: status 400\nWaiting: 0 messages.\nTo mend it: see why with `rouse messages list --status dead`, then run `rouse messages retry --status dead`","timestamp":"2026-12-25T22:24:36.405Z"},"handling":{"trigger":"alert","agent":"relay","replyTo":"alerts","skills":[],"outside":[[0,207]]}}', '{"triggerType":"alert"}');
INSERT INTO messages VALUES (2, 'alert:15222fb0-a5aa-450b-bdd1-2887d8340b6f', 'done', NULL, 0, 1798237476578, '{"tries":{"since":1798237476556,"due":0,"failures":0,"strikes":0,"startedAt":1798237476571},"attempts":[{"at":"2026-12-25T22:24:36.571Z","subject":"agent:relay","durationMs":0},{"at":"2026-12-25T22:24:36.571Z","subject":"channel:alerts","durationMs":7}],"deliveries":[{"channel":"alerts","status":"sent","sentParts":1}],"toolCalls":[],"tokens":0,"agent":"relay","reply":{"text":"Rouse: agent:assistant failed, and a message is dead.\nCause: HTTP 400: status 400\nWaiting: 0 messages.\nTo mend it: see why with `rouse messages list --status dead`, then run `rouse messages retry --status dead`","outside":[[0,210]]},"places":{"channel:alerts":1}}', '{"message":{"id":"alert:15222fb0-a5aa-450b-bdd1-2887d8340b6f","channel":"internal:alert","peerId":"system","chatId":"rouse:alerts","text":"Rouse: agent:assistant failed, and a message is dead.\nCause: HTTP 400: status 400\nWaiting: 0 messages.\nTo mend it: see why with `rouse messages list --status dead`, then run `rouse messages retry --status dead`","timestamp":"2026-12-25T22:24:36.555Z"},"handling":{"trigger":"alert","agent":"relay","replyTo":"alerts","skills":[],"outside":[[0,210]]}}', '{"triggerType":"alert"}');
CREATE INDEX waiting ON messages (lane) WHERE lane IS NOT NULL;
CREATE INDEX unusual ON messages (status) WHERE status IN ('silent', 'skipped', 'dead');
CREATE TABLE queue (lane TEXT NOT NULL, place INTEGER NOT NULL, tries TEXT NOT NULL, item TEXT NOT NULL,
    PRIMARY KEY (lane, place)) WITHOUT ROWID;
CREATE TABLE notices (seq INTEGER PRIMARY KEY, notice TEXT NOT NULL);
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
INSERT INTO meta VALUES ('schemaVersion', '1');
INSERT INTO meta VALUES ('watched', 'true');
CREATE TABLE messages (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, status TEXT NOT NULL, lane TEXT, held_until INTEGER NOT NULL,
    ended_at INTEGER, progress TEXT NOT NULL, arrival TEXT NOT NULL, raw TEXT NOT NULL);
INSERT INTO messages VALUES (1, 'api:few-tokens 1', 'done', NULL, 0, 1798237474604, '{"tries":{"since":1798237474529,"due":0,"failures":0,"strikes":0,"startedAt":1798237474555},"attempts":[{"at":"2026-12-25T22:24:34.555Z","subject":"agent:few-tokens","durationMs":49}],"deliveries":[],"toolCalls":[],"tokens":15,"agent":"few-tokens","counted":true,"reply":{"text":"re: few-tokens 1","outside":[]}}', '{"message":{"id":"api:few-tokens 1","channel":"api","peerId":"owner","chatId":"few-tokens","text":"few-tokens 1","timestamp":"2026-12-25T22:24:34.508Z"},"handling":{"trigger":"owner","replyTo":[],"outside":[]}}', '{"text":"few-tokens 1","id":"few-tokens 1"}');
INSERT INTO messages VALUES (2, 'api:few-tokens 2', 'done', NULL, 0, 1798237474654, '{"tries":{"since":1798237474622,"due":0,"failures":0,"strikes":0,"startedAt":1798237474628},"attempts":[{"at":"2026-12-25T22:24:34.628Z","subject":"agent:few-tokens","durationMs":26}],"deliveries":[],"toolCalls":[],"tokens":15,"agent":"few-tokens","counted":true,"reply":{"text":"re: few-tokens 2","outside":[]}}', '{"message":{"id":"api:few-tokens 2","channel":"api","peerId":"owner","chatId":"few-tokens","text":"few-tokens 2","timestamp":"2026-12-25T22:24:34.622Z"},"handling":{"trigger":"owner","replyTo":[],"outside":[]}}', '{"text":"few-tokens 2","id":"few-tokens 2"}');
CREATE INDEX waiting ON messages (lane) WHERE lane IS NOT NULL;
CREATE INDEX unusual ON messages (status) WHERE status IN ('silent', 'skipped', 'dead');
CREATE TABLE queue (lane TEXT NOT NULL, place INTEGER NOT NULL, tries TEXT NOT NULL, item TEXT NOT NULL,
    PRIMARY KEY (lane, place)) WITHOUT ROWID;
CREATE TABLE notices (seq INTEGER PRIMARY KEY, notice TEXT NOT NULL);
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
INSERT INTO meta VALUES ('schemaVersion', '1');
INSERT INTO meta VALUES ('watched', 'true');
CREATE TABLE messages (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, status TEXT NOT NULL, lane TEXT, held_until INTEGER NOT NULL,
    ended_at INTEGER, progress TEXT NOT NULL, arrival TEXT NOT NULL, raw TEXT NOT NULL);
INSERT INTO messages VALUES (1, 'webhook:digest:e5c7990e38adf52e1f932c333f130278326106a58f4bb0b88c698d80d0c9aa87', 'queued', 'webhook:digest', 1798241076169, NULL, '{"tries":{"since":1798237476169,"due":0,"failures":0,"strikes":0},"attempts":[],"deliveries":[],"toolCalls":[],"tokens":0}', '{"message":{"id":"webhook:digest:e5c7990e38adf52e1f932c333f130278326106a58f4bb0b88c698d80d0c9aa87","channel":"internal:webhook","peerId":"system","chatId":"webhook:digest","text":"digest 1","timestamp":"2026-12-25T22:24:36.161Z"},"handling":{"trigger":"webhook:digest","digest":"1h","skills":[],"outside":[[0,8]],"warnings":[]}}', '{"triggerType":"webhook","webhookId":"digest","payload":{"text":"digest 1"}}');
INSERT INTO messages VALUES (2, 'webhook:digest:1a0c01a1b1a629f8c18715ee7dae561dc89d62984d754f98987b55ce0672537b', 'queued', 'webhook:digest', 1798241076169, NULL, '{"tries":{"since":1798237476206,"due":0,"failures":0,"strikes":0},"attempts":[],"deliveries":[],"toolCalls":[],"tokens":0}', '{"message":{"id":"webhook:digest:1a0c01a1b1a629f8c18715ee7dae561dc89d62984d754f98987b55ce0672537b","channel":"internal:webhook","peerId":"system","chatId":"webhook:digest","text":"digest 2","timestamp":"2026-12-25T22:24:36.205Z"},"handling":{"trigger":"webhook:digest","digest":"1h","skills":[],"outside":[[0,8]],"warnings":[]}}', '{"triggerType":"webhook","webhookId":"digest","payload":{"text":"digest 2"}}');
CREATE INDEX waiting ON messages (lane) WHERE lane IS NOT NULL;
CREATE INDEX unusual ON messages (status) WHERE status IN ('silent', 'skipped', 'dead');
CREATE TABLE queue (lane TEXT NOT NULL, place INTEGER NOT NULL, tries TEXT NOT NULL, item TEXT NOT NULL,
    PRIMARY KEY (lane, place)) WITHOUT ROWID;
CREATE TABLE notices (seq INTEGER PRIMARY KEY, notice TEXT NOT NULL);
CREATE TABLE _cf_METADATA (
        key INTEGER PRIMARY KEY,
        value BLOB
      );
INSERT INTO _cf_METADATA VALUES (1, 1798241076169000000);

-- file: workerd/do/rouse-Session/295a397736b1928de2fb5937e33c19650decb3aa8526d0b9bf29a032598529a2.sqlite
CREATE TABLE _cf_KV (
        key TEXT PRIMARY KEY,
        value BLOB
      ) WITHOUT ROWID;
INSERT INTO _cf_KV VALUES ('name', X'FF0F220B676D61696C3A696E626F78');
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('schemaVersion', '1');
INSERT INTO meta VALUES ('watched', 'true');
CREATE TABLE messages (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, status TEXT NOT NULL, lane TEXT, held_until INTEGER NOT NULL,
    ended_at INTEGER, progress TEXT NOT NULL, arrival TEXT NOT NULL, raw TEXT NOT NULL);
INSERT INTO messages VALUES (1, 'gmail-pubsub:20000000000002', 'done', NULL, 0, 1798237475914, '{"tries":{"since":1798237475869,"due":0,"failures":0,"strikes":0,"startedAt":1798237475886},"attempts":[{"at":"2026-12-25T22:24:35.886Z","subject":"agent:assistant","durationMs":23},{"at":"2026-12-25T22:24:35.909Z","subject":"channel:chat","durationMs":5}],"deliveries":[{"channel":"chat","status":"sent","sentParts":1}],"toolCalls":[],"tokens":15,"agent":"assistant","counted":true,"reply":{"text":"re: old mail","outside":[]},"places":{"channel:chat":1}}', '{"message":{"id":"gmail-pubsub:20000000000002","channel":"internal:gmail-pubsub","peerId":"system","chatId":"gmail:inbox","text":"old mail","timestamp":"2026-12-25T22:24:35.861Z"},"handling":{"trigger":"gmail:inbox","skills":[],"outside":[[0,8]],"warnings":[]}}', '{"triggerType":"gmail","messageId":"20000000000002","historyId":"9007199254740996"}');
CREATE INDEX waiting ON messages (lane) WHERE lane IS NOT NULL;
CREATE INDEX unusual ON messages (status) WHERE status IN ('silent', 'skipped', 'dead');
CREATE TABLE queue (lane TEXT NOT NULL, place INTEGER NOT NULL, tries TEXT NOT NULL, item TEXT NOT NULL,
    PRIMARY KEY (lane, place)) WITHOUT ROWID;
CREATE TABLE notices (seq INTEGER PRIMARY KEY, notice TEXT NOT NULL);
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
INSERT INTO meta VALUES ('schemaVersion', '1');
INSERT INTO meta VALUES ('watched', 'true');
CREATE TABLE messages (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, status TEXT NOT NULL, lane TEXT, held_until INTEGER NOT NULL,
    ended_at INTEGER, progress TEXT NOT NULL, arrival TEXT NOT NULL, raw TEXT NOT NULL);
INSERT INTO messages VALUES (1, 'webhook:in:done', 'done', NULL, 0, 1798237474069, '{"tries":{"since":1798237473734,"due":0,"failures":0,"strikes":0,"startedAt":1798237473797},"attempts":[{"at":"2026-12-25T22:24:33.797Z","subject":"agent:assistant","durationMs":229},{"at":"2026-12-25T22:24:34.035Z","subject":"channel:chat","durationMs":20}],"deliveries":[{"channel":"chat","status":"sent","sentParts":1}],"toolCalls":[],"tokens":15,"agent":"assistant","counted":true,"reply":{"text":"re: done","outside":[]},"places":{"channel:chat":1}}', '{"message":{"id":"webhook:in:done","channel":"internal:webhook","peerId":"system","chatId":"main","text":"done","timestamp":"2026-12-25T22:24:33.669Z"},"handling":{"trigger":"webhook:in","skills":[],"outside":[[0,4]],"warnings":[]}}', '{"triggerType":"webhook","webhookId":"in","payload":{"text":"done"}}');
INSERT INTO messages VALUES (2, 'api:silent', 'silent', NULL, 0, 1798237474238, '{"tries":{"since":1798237474172,"due":0,"failures":0,"strikes":0,"startedAt":1798237474186},"attempts":[{"at":"2026-12-25T22:24:34.186Z","subject":"agent:assistant","durationMs":52}],"deliveries":[],"toolCalls":[],"tokens":15,"agent":"assistant","counted":true,"reply":{"text":"[SILENT]","outside":[]}}', '{"message":{"id":"api:silent","channel":"api","peerId":"owner","chatId":"main","text":"silent","timestamp":"2026-12-25T22:24:34.171Z"},"handling":{"trigger":"owner","replyTo":[],"outside":[]}}', '{"text":"silent","id":"silent"}');
INSERT INTO messages VALUES (3, 'webhook:in:bounced', 'dead', NULL, 0, 1798237476388, '{"tries":{"since":1798237476354,"due":0,"failures":0,"strikes":0,"startedAt":1798237476369},"attempts":[{"at":"2026-12-25T22:24:36.369Z","subject":"agent:assistant","durationMs":13},{"at":"2026-12-25T22:24:36.383Z","subject":"channel:chat","durationMs":4,"error":"HTTP 400: status 400"}],"deliveries":[{"channel":"chat","status":"dead","sentParts":0,"error":"HTTP 400: status 400"}],"toolCalls":[],"tokens":15,"agent":"assistant","counted":true,"reply":{"text":"re: bounced","outside":[]},"places":{"channel:chat":1},"error":"HTTP 400: status 400"}', '{"message":{"id":"webhook:in:bounced","channel":"internal:webhook","peerId":"system","chatId":"main","text":"bounced","timestamp":"2026-12-25T22:24:36.353Z"},"handling":{"trigger":"webhook:in","skills":[],"outside":[[0,7]],"warnings":[]}}', '{"triggerType":"webhook","webhookId":"in","payload":{"text":"bounced"}}');
INSERT INTO messages VALUES (4, 'api:refused', 'dead', NULL, 0, 1798237476531, '{"tries":{"since":1798237476447,"due":0,"failures":0,"strikes":0,"startedAt":1798237476465},"attempts":[{"at":"2026-12-25T22:24:36.465Z","subject":"agent:assistant","durationMs":66,"error":"HTTP 400: status 400"}],"deliveries":[],"toolCalls":[],"tokens":0,"agent":"assistant","counted":true,"error":"HTTP 400: status 400"}', '{"message":{"id":"api:refused","channel":"api","peerId":"owner","chatId":"main","text":"refused","timestamp":"2026-12-25T22:24:36.447Z"},"handling":{"trigger":"owner","replyTo":[],"outside":[]}}', '{"text":"refused","id":"refused"}');
INSERT INTO messages VALUES (5, 'webhook:in:117b48570e0122b8c42ee601f86b652c1e747d596b895d4a51c75f11ad852309', 'running', '', 0, NULL, '{"tries":{"since":1798237476595,"due":0,"failures":0,"strikes":0,"startedAt":1798237476611},"attempts":[],"deliveries":[],"toolCalls":[],"tokens":0,"agent":"assistant"}', '{"message":{"id":"webhook:in:117b48570e0122b8c42ee601f86b652c1e747d596b895d4a51c75f11ad852309","channel":"internal:webhook","peerId":"system","chatId":"main","text":"cut off","timestamp":"2026-12-25T22:24:36.594Z"},"handling":{"trigger":"webhook:in","skills":[],"outside":[[0,7]],"warnings":[]}}', '{"triggerType":"webhook","webhookId":"in","payload":{"text":"cut off"}}');
INSERT INTO messages VALUES (6, 'webhook:in:c0eed028ea232f1dc0d180ec7a902f44d5579a63b0ea8b383b8b5db3776fb6e2', 'queued', '', 0, NULL, '{"tries":{"since":1798237476665,"due":0,"failures":0,"strikes":0},"attempts":[],"deliveries":[],"toolCalls":[],"tokens":0}', '{"message":{"id":"webhook:in:c0eed028ea232f1dc0d180ec7a902f44d5579a63b0ea8b383b8b5db3776fb6e2","channel":"internal:webhook","peerId":"system","chatId":"main","text":"queued 1","timestamp":"2026-12-25T22:24:36.664Z"},"handling":{"trigger":"webhook:in","skills":[],"outside":[[0,8]],"warnings":[]}}', '{"triggerType":"webhook","webhookId":"in","payload":{"text":"queued 1"}}');
INSERT INTO messages VALUES (7, 'api:skipped', 'skipped', NULL, 0, 1798237476711, '{"tries":{"since":1798237476693,"due":0,"failures":0,"strikes":0},"attempts":[],"deliveries":[],"toolCalls":[],"tokens":0,"error":"skipped by command"}', '{"message":{"id":"api:skipped","channel":"api","peerId":"owner","chatId":"main","text":"skipped","timestamp":"2026-12-25T22:24:36.693Z"},"handling":{"trigger":"owner","replyTo":[],"outside":[]}}', '{"text":"skipped","id":"skipped"}');
INSERT INTO messages VALUES (8, 'api:queued 2', 'queued', '', 0, NULL, '{"tries":{"since":1798237476740,"due":0,"failures":0,"strikes":0},"attempts":[],"deliveries":[],"toolCalls":[],"tokens":0}', '{"message":{"id":"api:queued 2","channel":"api","peerId":"owner","chatId":"main","text":"queued 2","timestamp":"2026-12-25T22:24:36.739Z"},"handling":{"trigger":"owner","replyTo":[],"outside":[]}}', '{"text":"queued 2","id":"queued 2"}');
INSERT INTO messages VALUES (9, 'cron:briefing:manual:5f16ad28-5bf1-4147-ac46-db60b41b7ed5', 'queued', '', 0, NULL, '{"tries":{"since":1798237476750,"due":0,"failures":0,"strikes":0},"attempts":[],"deliveries":[],"toolCalls":[],"tokens":0}', '{"message":{"id":"cron:briefing:manual:5f16ad28-5bf1-4147-ac46-db60b41b7ed5","channel":"internal:cron","peerId":"system","chatId":"main","text":"briefing","timestamp":"2026-12-25T22:24:36.750Z"},"handling":{"trigger":"cron:briefing","outside":[]}}', '{"triggerType":"cron","jobId":"briefing"}');
INSERT INTO messages VALUES (10, 'webhook:in:e06ffb6379bccb50a39fdd9bc7f619c2b512bd6eaeff5a53ba0179d1ec44863c', 'queued', '', 0, NULL, '{"tries":{"since":1798237476762,"due":0,"failures":0,"strikes":0},"attempts":[],"deliveries":[],"toolCalls":[],"tokens":0}', '{"message":{"id":"webhook:in:e06ffb6379bccb50a39fdd9bc7f619c2b512bd6eaeff5a53ba0179d1ec44863c","channel":"internal:webhook","peerId":"system","chatId":"main","text":"queued 3","timestamp":"2026-12-25T22:24:36.761Z"},"handling":{"trigger":"webhook:in","skills":[],"outside":[[0,8]],"warnings":[]}}', '{"triggerType":"webhook","webhookId":"in","payload":{"text":"queued 3"}}');
CREATE INDEX waiting ON messages (lane) WHERE lane IS NOT NULL;
CREATE INDEX unusual ON messages (status) WHERE status IN ('silent', 'skipped', 'dead');
CREATE TABLE queue (lane TEXT NOT NULL, place INTEGER NOT NULL, tries TEXT NOT NULL, item TEXT NOT NULL,
    PRIMARY KEY (lane, place)) WITHOUT ROWID;
CREATE TABLE notices (seq INTEGER PRIMARY KEY, notice TEXT NOT NULL);
CREATE TABLE _cf_METADATA (
        key INTEGER PRIMARY KEY,
        value BLOB
      );
INSERT INTO _cf_METADATA VALUES (1, 1798237476599000000);

-- file: workerd/do/rouse-Session/80ce77a65a7809406cec4aee7993e4808d172a08fa8bbcdc9490534ad5eb7442.sqlite
CREATE TABLE _cf_KV (
        key TEXT PRIMARY KEY,
        value BLOB
      ) WITHOUT ROWID;
INSERT INTO _cf_KV VALUES ('name', X'FF0F220B74687265652D7475726E73');
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO meta VALUES ('schemaVersion', '1');
INSERT INTO meta VALUES ('watched', 'true');
CREATE TABLE messages (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, status TEXT NOT NULL, lane TEXT, held_until INTEGER NOT NULL,
    ended_at INTEGER, progress TEXT NOT NULL, arrival TEXT NOT NULL, raw TEXT NOT NULL);
INSERT INTO messages VALUES (1, 'api:three-turns 1', 'done', NULL, 0, 1798237474394, '{"tries":{"since":1798237474314,"due":0,"failures":0,"strikes":0,"startedAt":1798237474335},"attempts":[{"at":"2026-12-25T22:24:34.335Z","subject":"agent:three-turns","durationMs":59}],"deliveries":[],"toolCalls":[],"tokens":15,"agent":"three-turns","counted":true,"reply":{"text":"re: three-turns 1","outside":[]}}', '{"message":{"id":"api:three-turns 1","channel":"api","peerId":"owner","chatId":"three-turns","text":"three-turns 1","timestamp":"2026-12-25T22:24:34.299Z"},"handling":{"trigger":"owner","replyTo":[],"outside":[]}}', '{"text":"three-turns 1","id":"three-turns 1"}');
INSERT INTO messages VALUES (2, 'api:three-turns 2', 'done', NULL, 0, 1798237474466, '{"tries":{"since":1798237474434,"due":0,"failures":0,"strikes":0,"startedAt":1798237474445},"attempts":[{"at":"2026-12-25T22:24:34.445Z","subject":"agent:three-turns","durationMs":21}],"deliveries":[],"toolCalls":[],"tokens":15,"agent":"three-turns","counted":true,"reply":{"text":"re: three-turns 2","outside":[]}}', '{"message":{"id":"api:three-turns 2","channel":"api","peerId":"owner","chatId":"three-turns","text":"three-turns 2","timestamp":"2026-12-25T22:24:34.434Z"},"handling":{"trigger":"owner","replyTo":[],"outside":[]}}', '{"text":"three-turns 2","id":"three-turns 2"}');
CREATE INDEX waiting ON messages (lane) WHERE lane IS NOT NULL;
CREATE INDEX unusual ON messages (status) WHERE status IN ('silent', 'skipped', 'dead');
CREATE TABLE queue (lane TEXT NOT NULL, place INTEGER NOT NULL, tries TEXT NOT NULL, item TEXT NOT NULL,
    PRIMARY KEY (lane, place)) WITHOUT ROWID;
CREATE TABLE notices (seq INTEGER PRIMARY KEY, notice TEXT NOT NULL);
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
INSERT INTO meta VALUES ('problems', '{"channel:pager":"unavailable http_503"}');
INSERT INTO meta VALUES ('schemaVersion', '1');
INSERT INTO meta VALUES ('watched', 'true');
CREATE TABLE messages (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, status TEXT NOT NULL, lane TEXT, held_until INTEGER NOT NULL,
    ended_at INTEGER, progress TEXT NOT NULL, arrival TEXT NOT NULL, raw TEXT NOT NULL);
INSERT INTO messages VALUES (1, 'webhook:page:0621a1c111cfd4554a172d9ecd490a9a8d6e4e66e0f444491b716fb1d00ab1b9', 'replying', NULL, 0, NULL, '{"tries":{"since":1798237475974,"due":0,"failures":0,"strikes":0,"startedAt":1798237476009},"attempts":[{"at":"2026-12-25T22:24:36.009Z","subject":"agent:assistant","durationMs":44},{"at":"2026-12-25T22:24:36.054Z","subject":"channel:pager","durationMs":22,"error":"HTTP 503: status 503"}],"deliveries":[{"channel":"pager","status":"waiting","sentParts":0,"error":"HTTP 503: status 503"}],"toolCalls":[],"tokens":15,"agent":"assistant","counted":true,"reply":{"text":"re: page 1","outside":[]},"places":{"channel:pager":1},"error":"HTTP 503: status 503"}', '{"message":{"id":"webhook:page:0621a1c111cfd4554a172d9ecd490a9a8d6e4e66e0f444491b716fb1d00ab1b9","channel":"internal:webhook","peerId":"system","chatId":"pages","text":"page 1","timestamp":"2026-12-25T22:24:35.965Z"},"handling":{"trigger":"webhook:page","replyTo":"pager","skills":[],"outside":[[0,6]],"warnings":[]}}', '{"triggerType":"webhook","webhookId":"page","payload":{"text":"page 1"}}');
INSERT INTO messages VALUES (2, 'webhook:page-and-chat:e49b3988b52f0294eefe8339cd73ed82847ff40c1dfcabbe2ef4da1875ab7f98', 'replying', NULL, 0, NULL, '{"tries":{"since":1798237476003,"due":0,"failures":0,"strikes":0,"startedAt":1798237476054},"attempts":[{"at":"2026-12-25T22:24:36.054Z","subject":"agent:assistant","durationMs":56},{"at":"2026-12-25T22:24:36.113Z","subject":"channel:chat","durationMs":21}],"deliveries":[{"channel":"chat","status":"sent","sentParts":1},{"channel":"pager","status":"waiting","sentParts":0}],"toolCalls":[],"tokens":15,"agent":"assistant","counted":true,"reply":{"text":"re: page 2","outside":[]},"places":{"channel:chat":1,"channel:pager":2}}', '{"message":{"id":"webhook:page-and-chat:e49b3988b52f0294eefe8339cd73ed82847ff40c1dfcabbe2ef4da1875ab7f98","channel":"internal:webhook","peerId":"system","chatId":"pages","text":"page 2","timestamp":"2026-12-25T22:24:36.002Z"},"handling":{"trigger":"webhook:page-and-chat","replyTo":["chat","pager"],"skills":[],"outside":[[0,6]],"warnings":[]}}', '{"triggerType":"webhook","webhookId":"page-and-chat","payload":{"text":"page 2"}}');
INSERT INTO messages VALUES (3, 'webhook:page:16283f82099f2d369b0fa47dbfd41b307fc73ac8d730fc995cd2887814ad274d', 'replying', NULL, 0, NULL, '{"tries":{"since":1798237476033,"due":0,"failures":0,"strikes":0,"startedAt":1798237476113},"attempts":[{"at":"2026-12-25T22:24:36.113Z","subject":"agent:assistant","durationMs":31}],"deliveries":[{"channel":"pager","status":"waiting","sentParts":0}],"toolCalls":[],"tokens":15,"agent":"assistant","counted":true,"reply":{"text":"re: page 3","outside":[]},"places":{"channel:pager":3}}', '{"message":{"id":"webhook:page:16283f82099f2d369b0fa47dbfd41b307fc73ac8d730fc995cd2887814ad274d","channel":"internal:webhook","peerId":"system","chatId":"pages","text":"page 3","timestamp":"2026-12-25T22:24:36.029Z"},"handling":{"trigger":"webhook:page","replyTo":"pager","skills":[],"outside":[[0,6]],"warnings":[]}}', '{"triggerType":"webhook","webhookId":"page","payload":{"text":"page 3"}}');
CREATE INDEX waiting ON messages (lane) WHERE lane IS NOT NULL;
CREATE INDEX unusual ON messages (status) WHERE status IN ('silent', 'skipped', 'dead');
CREATE TABLE queue (lane TEXT NOT NULL, place INTEGER NOT NULL, tries TEXT NOT NULL, item TEXT NOT NULL,
    PRIMARY KEY (lane, place)) WITHOUT ROWID;
INSERT INTO queue VALUES ('channel:pager', 1, '{"since":1798237476053,"due":1798238076076,"failures":1,"strikes":0}', '"webhook:page:0621a1c111cfd4554a172d9ecd490a9a8d6e4e66e0f444491b716fb1d00ab1b9"');
INSERT INTO queue VALUES ('channel:pager', 2, '{"since":1798237476111,"due":0,"failures":0,"strikes":0}', '"webhook:page-and-chat:e49b3988b52f0294eefe8339cd73ed82847ff40c1dfcabbe2ef4da1875ab7f98"');
INSERT INTO queue VALUES ('channel:pager', 3, '{"since":1798237476144,"due":0,"failures":0,"strikes":0}', '"webhook:page:16283f82099f2d369b0fa47dbfd41b307fc73ac8d730fc995cd2887814ad274d"');
CREATE TABLE notices (seq INTEGER PRIMARY KEY, notice TEXT NOT NULL);
CREATE TABLE _cf_METADATA (
        key INTEGER PRIMARY KEY,
        value BLOB
      );
INSERT INTO _cf_METADATA VALUES (1, 1798238076076000000);

-- file: workerd/do/rouse-Session/metadata.sqlite
CREATE TABLE _cf_ALARM (
      actor_id TEXT PRIMARY KEY,
      scheduled_time INTEGER
    ) WITHOUT ROWID;
INSERT INTO _cf_ALARM VALUES ('06abc91adcf7de9f991d7fd20a4491d38ffedce72d732d5ee6fb0589f4d1af15', 1798259076291000000);
INSERT INTO _cf_ALARM VALUES ('28f102e00bb959405abdc863afe308e87961b923c5e3f73f93a04c787d0581f6', 1798241076169000000);
INSERT INTO _cf_ALARM VALUES ('4f29c30f0e95726f58d7888270798af99e0ec89c66b6e376d0f8b3df621e36e0', 1798237476599000000);
INSERT INTO _cf_ALARM VALUES ('d8413bb6907bab7b7534c6fd4980796ecec3c4a08c6324cb683298af584f28cb', 1798238076076000000);
