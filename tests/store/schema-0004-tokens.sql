BEGIN TRANSACTION;
CREATE TABLE devices (
	key_hash TEXT NOT NULL, 
	id TEXT NOT NULL, 
	player TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	label TEXT NOT NULL, 
	created_at DOUBLE NOT NULL, 
	used_at DOUBLE NOT NULL, 
	expires_at DOUBLE, 
	PRIMARY KEY (key_hash), 
	FOREIGN KEY(player) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "devices" VALUES('a5809a93da8c54aa3539c9ed7886793ac3fbb014aff31c741ffc9253896c5a58','8e9fae7c9d7bf22d','176da1a284cb9321','key','',1.79869822378880834579e+09,1.79869822378880834579e+09,NULL);
INSERT INTO "devices" VALUES('b921234cf1a3fd7c3f1511ccbbf95af052a6c1d9e05f5811524a0939ba658f8c','ff2160bdb252ae32','0d18c7929be67669','key','',1.79869822381655144688e+09,1.79869822381655144688e+09,NULL);
CREATE TABLE games (
	code TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	deal TEXT NOT NULL, result TEXT, 
	PRIMARY KEY (code, number), 
	FOREIGN KEY(code) REFERENCES tables (code) ON DELETE CASCADE
);
INSERT INTO "games" VALUES('ADOPTED',1,'{"seed":"834bf69af6c364444bd37d6c3a452e0c1f49b10b37857ee864346695a411e4d8","first":1,"sides":2,"rules":{"sequences_to_win":null,"nine_is_two":false,"breakable":false,"play_on":false,"board_kind":"standard","board":null},"lineup":[{"name":"Blue","token_hash":null,"player":"176da1a284cb9321","seat":0,"bot":null,"since":0,"left":false},{"name":"Rød","token_hash":"5d4686f6ad6a5e224c3961e4d3ed3c65f192697ec734fa02b244e42df5900a84","player":"0d18c7929be67669","seat":1,"bot":null,"since":0,"left":false}],"date":"2026-12-31","opening":null,"resigned_seats":[1],"conceded_sides":[1],"stopped":true,"hinted_seats":[],"took_back_seats":[]}','{"ending":"resignation","winner":0,"plies":0,"stood_in_seats":[],"ended_at":1798698223.9243379}');
INSERT INTO "games" VALUES('GUEST',1,'{"seed":"1a0e77f89e011cb8030c88645fbaecae389043ed6daa2febd84343aae31e0daa","first":0,"sides":2,"rules":{"sequences_to_win":null,"nine_is_two":false,"breakable":false,"play_on":false,"board_kind":"standard","board":null},"lineup":[{"name":"Blue","token_hash":null,"player":"176da1a284cb9321","seat":0,"bot":null,"since":0,"left":false},{"name":"Guest","token_hash":"84983c60f7daadc1cb8698621f802c0d9f9a3c3c295c810748fb048115c186ec","player":null,"seat":1,"bot":null,"since":0,"left":false}],"date":"2026-12-31","opening":null,"resigned_seats":[1],"conceded_sides":[1],"stopped":true,"hinted_seats":[],"took_back_seats":[]}','{"ending":"resignation","winner":0,"plies":0,"stood_in_seats":[],"ended_at":1798698224.0152686}');
INSERT INTO "games" VALUES('NIGHT',1,'{"seed":"726973558480d698001492132d3c3bd96c0531947a90fcb6b80f86e9daab22cd","first":1,"sides":3,"rules":{"sequences_to_win":null,"nine_is_two":false,"breakable":false,"play_on":false,"board_kind":"standard","board":null},"lineup":[{"name":"Host","token_hash":"c8f80d47170508ca50df9e9de092da826e4392a616a05d4c2b00bd8c0c735a93","player":null,"seat":0,"bot":null,"since":0,"left":false},{"name":"Lender","token_hash":"8e429e75314dd8cc5d27e8d9ffab2d4912297525efcdfa93a0d047ec374081e9","player":null,"seat":1,"bot":null,"since":0,"left":false},{"name":"Leaver","token_hash":"ed380416ab43785f507c1622ab1deca4e6d46880b4ea591fcd383a702168d282","player":null,"seat":2,"bot":null,"since":0,"left":true},{"name":"Borrower","token_hash":"ab3f5f62466e0dae7031e1f837acd3b1bc99dcc9996e9854614c1e89eca875c8","player":null,"seat":1,"bot":null,"since":0,"left":false}],"date":"2026-12-31","opening":"Jackrow record: 1\nPlayers: 3\nSides: 3\nFirst: 1\nRules: standard\nBoard: standard\n\nSeed hash: c386d8e8d07342f2e39e189c8e6c57bb205bb373fe4e3a6f69404a8bb767b417\nSeed: 0000000000000000000000000000000000000000000000000000000000000001\nHand 1: 3S JS 3H 6S 6H 6D\nHand 2: 3D 7C 2D JH TC 7H\nHand 3: 2S 3H 7D JS 7H 9D\nPile:\n  2H 9C 7C TS 4H 8S TD QH AS AH JD TC AH 3C 9D 5C 4S 8D 7S 6H\n  QC JH TS AS 5D QS QD JD KC 4S 2D 5H 6C QC 4H 5D AD 4D 8D KD\n  8H 7S 8H 7D 9S 2S 3D 3S QS 8C 2H 8S TD TH QD 6C KS 9C KH KS\n  8C 2C AC 6D 2C 6S 5S JC TH 4C 4C 9S KC 3C AC 9H JC 4D KD 5H\n  KH QH 5S AD 5C 9H\n\nMoves:\n\nResult: unfinished\n","resigned_seats":[],"conceded_sides":[],"stopped":false,"hinted_seats":[],"took_back_seats":[]}',NULL);
CREATE TABLE jackrow_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT jackrow_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "jackrow_version" VALUES('0004');
CREATE TABLE moves (
	code TEXT NOT NULL, 
	game INTEGER NOT NULL, 
	ply INTEGER NOT NULL, 
	move TEXT NOT NULL, 
	request TEXT NOT NULL, 
	mover TEXT NOT NULL, 
	PRIMARY KEY (code, game, ply), 
	FOREIGN KEY(code, game) REFERENCES games (code, number) ON DELETE CASCADE
)
 WITHOUT ROWID

;
CREATE TABLE outbox (
	code TEXT NOT NULL, 
	device TEXT NOT NULL, 
	alert TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	queued_at DOUBLE NOT NULL, 
	due_at DOUBLE NOT NULL, 
	attempts INTEGER NOT NULL, 
	PRIMARY KEY (code, device), 
	FOREIGN KEY(code) REFERENCES tables (code) ON DELETE CASCADE
);
CREATE TABLE player_games (
	player TEXT NOT NULL, 
	code TEXT NOT NULL, 
	game INTEGER NOT NULL, 
	seat INTEGER, 
	shelf TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (player, code, game), 
	FOREIGN KEY(player) REFERENCES players (id) ON DELETE CASCADE, 
	FOREIGN KEY(code) REFERENCES tables (code) ON DELETE CASCADE
);
INSERT INTO "player_games" VALUES('176da1a284cb9321','ADOPTED',1,0,'news',1.79869822392433786396e+09);
INSERT INTO "player_games" VALUES('0d18c7929be67669','ADOPTED',1,1,'past',1.79869822392433786396e+09);
INSERT INTO "player_games" VALUES('176da1a284cb9321','GUEST',1,0,'news',1.79869822401526856421e+09);
CREATE TABLE players (
	id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	created_at DOUBLE NOT NULL, invitation TEXT, 
	PRIMARY KEY (id)
);
INSERT INTO "players" VALUES('176da1a284cb9321','Blue',1.79869822378880834579e+09,NULL);
INSERT INTO "players" VALUES('0d18c7929be67669','Rød',1.79869822381655144688e+09,NULL);
CREATE TABLE questions (
	player TEXT NOT NULL, 
	code TEXT NOT NULL, 
	game INTEGER NOT NULL, 
	ply INTEGER NOT NULL, 
	question TEXT NOT NULL, 
	solved BOOLEAN NOT NULL, 
	missed_on TEXT, 
	PRIMARY KEY (player, code, game, ply), 
	FOREIGN KEY(player, code, game) REFERENCES player_games (player, code, game) ON DELETE CASCADE
);
CREATE TABLE reviews (
	code TEXT NOT NULL, 
	game INTEGER NOT NULL, 
	version TEXT NOT NULL, 
	packed BLOB NOT NULL, 
	PRIMARY KEY (code, game), 
	FOREIGN KEY(code, game) REFERENCES games (code, number) ON DELETE CASCADE
);
CREATE TABLE scores (
	player TEXT NOT NULL, 
	code TEXT NOT NULL, 
	game INTEGER NOT NULL, 
	version TEXT NOT NULL, 
	summary TEXT, 
	PRIMARY KEY (player, code, game), 
	FOREIGN KEY(player, code, game) REFERENCES player_games (player, code, game) ON DELETE CASCADE
);
CREATE TABLE solved_puzzles (
	player TEXT NOT NULL, 
	puzzle TEXT NOT NULL, 
	PRIMARY KEY (player, puzzle), 
	FOREIGN KEY(player) REFERENCES players (id) ON DELETE CASCADE
);
CREATE TABLE status (
	id INTEGER NOT NULL, 
	table_count INTEGER NOT NULL, 
	probe TEXT NOT NULL, sign_outs INTEGER DEFAULT '0' NOT NULL, table_time DOUBLE, wall_time DOUBLE, resumed_at DOUBLE, grace_until DOUBLE, push_key TEXT, invitation TEXT, 
	PRIMARY KEY (id)
);
INSERT INTO "status" VALUES(1,3,'',0,1.79869822380205178265e+09,1.79869822380206370354e+09,1.7986982238020443916e+09,1.79869823380204439168e+09,NULL,NULL);
CREATE TABLE subscriptions (
	device TEXT NOT NULL, 
	endpoint TEXT NOT NULL, 
	p256dh TEXT NOT NULL, 
	auth TEXT NOT NULL, 
	language TEXT NOT NULL, 
	PRIMARY KEY (device), 
	FOREIGN KEY(device) REFERENCES devices (key_hash) ON DELETE CASCADE
);
CREATE TABLE tables (
	code TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	state TEXT NOT NULL, 
	due_at DOUBLE, 
	changed_at DOUBLE NOT NULL, to_move TEXT, 
	PRIMARY KEY (code)
);
INSERT INTO "tables" VALUES('ADOPTED',5,'{"sides":2,"seats":[{"name":"Blue","token_hash":null,"player":"176da1a284cb9321","bot":null,"is_host":true,"is_deputy":false,"has_host_token":true,"stand_in":null,"stand_in_once":false,"offer":null,"owner":null,"lent_to":null,"owner_was_host":false,"sealed":false,"has_screen":false,"ready":false,"invited":null,"missed_turns":0},{"name":"Rød","token_hash":"5d4686f6ad6a5e224c3961e4d3ed3c65f192697ec734fa02b244e42df5900a84","player":"0d18c7929be67669","bot":null,"is_host":false,"is_deputy":false,"has_host_token":false,"stand_in":null,"stand_in_once":false,"offer":null,"owner":null,"lent_to":null,"owner_was_host":false,"sealed":false,"has_screen":false,"ready":false,"invited":null,"missed_turns":0}],"host_token_hash":"7e652de44d89821f00cb469a6e175356980a7fd1f6aa1f933d511dc09e203436","host_player":"176da1a284cb9321","waiting":[],"waiters_so_far":0,"rules":{"sequences_to_win":null,"nine_is_two":false,"breakable":false,"play_on":false,"board_kind":"standard","board":null},"hints":false,"clock":{"pace":"live","reminded":false,"turn_seconds":null,"turn_began":1798698223.9134357,"paused_at":null,"paused_itself":false,"timeouts":0,"moved_at":1798698223.9134357},"proposal":null,"game_number":1,"in_lobby":false,"opening":null,"wins":[0,0,0],"draws":0,"scores_aside":{},"absences":{},"notices":[{"id":1,"kind":"joined","seat":0,"name":"Blue","reaction":null,"by":null},{"id":2,"kind":"joined","seat":1,"name":"Rød","reaction":null,"by":null},{"id":3,"kind":"resigned","seat":1,"name":"Rød","reaction":null,"by":null}],"stored_plies":0}',NULL,1.79869822394213867188e+09,NULL);
INSERT INTO "tables" VALUES('GUEST',4,'{"sides":2,"seats":[{"name":"Blue","token_hash":null,"player":"176da1a284cb9321","bot":null,"is_host":true,"is_deputy":false,"has_host_token":true,"stand_in":null,"stand_in_once":false,"offer":null,"owner":null,"lent_to":null,"owner_was_host":false,"sealed":false,"has_screen":false,"ready":false,"invited":null,"missed_turns":0},{"name":"Guest","token_hash":"84983c60f7daadc1cb8698621f802c0d9f9a3c3c295c810748fb048115c186ec","player":null,"bot":null,"is_host":false,"is_deputy":false,"has_host_token":false,"stand_in":null,"stand_in_once":false,"offer":null,"owner":null,"lent_to":null,"owner_was_host":false,"sealed":false,"has_screen":false,"ready":false,"invited":null,"missed_turns":0}],"host_token_hash":"c4f29a6b8c8cc3480c99469e52147ebdad3b0afeafb39b02238c1b67a85e8eab","host_player":"176da1a284cb9321","waiting":[],"waiters_so_far":0,"rules":{"sequences_to_win":null,"nine_is_two":false,"breakable":false,"play_on":false,"board_kind":"standard","board":null},"hints":false,"clock":{"pace":"live","reminded":false,"turn_seconds":null,"turn_began":1798698224.0018804,"paused_at":null,"paused_itself":false,"timeouts":0,"moved_at":1798698224.0018804},"proposal":null,"game_number":1,"in_lobby":false,"opening":null,"wins":[0,0,0],"draws":0,"scores_aside":{},"absences":{},"notices":[{"id":1,"kind":"joined","seat":0,"name":"Blue","reaction":null,"by":null},{"id":2,"kind":"joined","seat":1,"name":"Guest","reaction":null,"by":null},{"id":3,"kind":"resigned","seat":1,"name":"Guest","reaction":null,"by":null}],"stored_plies":0}',NULL,1.79869822401526856421e+09,NULL);
INSERT INTO "tables" VALUES('NIGHT',9,'{"sides":3,"seats":[{"name":"Host","token_hash":"c8f80d47170508ca50df9e9de092da826e4392a616a05d4c2b00bd8c0c735a93","player":null,"bot":null,"is_host":true,"is_deputy":false,"has_host_token":true,"stand_in":null,"stand_in_once":false,"offer":{"key_hash":"988180bf0c9328c9e8bd082755c647048ae82481fd06799bad05f2e1a4e1339c","expires":1798698824.2273061,"by_holder":true,"used_by":null},"owner":null,"lent_to":null,"owner_was_host":false,"sealed":false,"has_screen":false,"ready":false,"invited":null,"missed_turns":0},{"name":"Lender","token_hash":"ab3f5f62466e0dae7031e1f837acd3b1bc99dcc9996e9854614c1e89eca875c8","player":null,"bot":null,"is_host":false,"is_deputy":false,"has_host_token":false,"stand_in":null,"stand_in_once":false,"offer":{"key_hash":"021206d7755bb94023791b2fb6722f8836b460926beb1d295b2579ebced03070","expires":1798698824.1961815,"by_holder":false,"used_by":"ab3f5f62466e0dae7031e1f837acd3b1bc99dcc9996e9854614c1e89eca875c8"},"owner":{"name":"Lender","token_hash":"8e429e75314dd8cc5d27e8d9ffab2d4912297525efcdfa93a0d047ec374081e9","player":null},"lent_to":"Borrower","owner_was_host":false,"sealed":false,"has_screen":false,"ready":false,"invited":null,"missed_turns":0},{"name":"Leaver","token_hash":null,"player":null,"bot":null,"is_host":false,"is_deputy":false,"has_host_token":false,"stand_in":"left","stand_in_once":false,"offer":null,"owner":{"name":"Leaver","token_hash":"ed380416ab43785f507c1622ab1deca4e6d46880b4ea591fcd383a702168d282","player":null},"lent_to":null,"owner_was_host":false,"sealed":false,"has_screen":false,"ready":false,"invited":null,"missed_turns":0}],"host_token_hash":"4740ae6347b0172c01254ff55bae5aff5199f4446e7f6d643d40185b3f475145","host_player":null,"waiting":[{"name":"Waiter","token_hash":"9beb7c0bd91394a08c1138752c0f196ab638f1da2c290184890184cfcb821ab4","player":null,"number":1,"seat":null}],"waiters_so_far":1,"rules":{"sequences_to_win":null,"nine_is_two":false,"breakable":false,"play_on":false,"board_kind":"standard","board":null},"hints":false,"clock":{"pace":"live","reminded":false,"turn_seconds":null,"turn_began":1798698224.1789997,"paused_at":null,"paused_itself":false,"timeouts":0,"moved_at":1798698224.1789997},"proposal":null,"game_number":1,"in_lobby":false,"opening":null,"wins":[0,0,0],"draws":0,"scores_aside":{},"absences":{},"notices":[{"id":1,"kind":"joined","seat":0,"name":"Host","reaction":null,"by":null},{"id":2,"kind":"joined","seat":1,"name":"Lender","reaction":null,"by":null},{"id":3,"kind":"joined","seat":2,"name":"Leaver","reaction":null,"by":null},{"id":4,"kind":"seat_offered","seat":1,"name":"Lender","reaction":null,"by":null},{"id":5,"kind":"seat_lent","seat":1,"name":"Lender","reaction":null,"by":"Borrower"},{"id":6,"kind":"left","seat":2,"name":"Leaver","reaction":null,"by":null},{"id":7,"kind":"waiting","seat":null,"name":"","reaction":null,"by":"Waiter"}],"stored_plies":0}',NULL,1.7986982242273812294e+09,NULL);
CREATE TABLE totals (
	player TEXT NOT NULL, 
	opponent TEXT NOT NULL, 
	won INTEGER NOT NULL, 
	drawn INTEGER NOT NULL, 
	lost INTEGER NOT NULL, 
	won_with_help INTEGER NOT NULL, 
	PRIMARY KEY (player, opponent), 
	FOREIGN KEY(player) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "totals" VALUES('176da1a284cb9321','name:Rød',1,0,0,0);
INSERT INTO "totals" VALUES('0d18c7929be67669','player:176da1a284cb9321',0,0,1,0);
INSERT INTO "totals" VALUES('176da1a284cb9321','name:Guest',1,0,0,0);
INSERT INTO "totals" VALUES('176da1a284cb9321','name:Deleted',1,0,0,0);
CREATE INDEX tables_due ON tables (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX devices_player ON devices (player);
CREATE INDEX player_games_listed ON player_games (player, shelf, at, code, game);
CREATE INDEX player_games_code ON player_games (code);
CREATE INDEX outbox_due ON outbox (due_at);
COMMIT;
