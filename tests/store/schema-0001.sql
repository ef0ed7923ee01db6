BEGIN TRANSACTION;
CREATE TABLE games (
	code TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	deal TEXT NOT NULL, 
	PRIMARY KEY (code, number), 
	FOREIGN KEY(code) REFERENCES tables (code) ON DELETE CASCADE
);
INSERT INTO "games" VALUES('PLAYED',1,'{"seed":"a76178c71e77aa1b85e43558aaed420019744677342bd57b122cd20493f2a2f1","first":2,"sides":2,"rules":{"sequences_to_win":1,"nine_is_two":false,"breakable":true,"play_on":false,"board_kind":"shuffled","board":"** 7C 2C 3H 5S QD 4S TH 7D **\n6D 2S 3C TS 3D 6H 2D 8C AD 4C\nAC 9H KH 6C 5C 8S KH QH 8H QC\n9S 6H QC 5S AS 8H 9C AD 9C QS\nAC QD 8C KD QH 4D AH 3H 6S 9D\n6C 4H 7H AH 7C 7D 3S KC 9D 6D\nTS KS 7H 4C 2D 7S 8D 6S TC TC\n5C 2H 5D 4S KS AS TD 7S 4D 5D\n4H TH KC 5H 8S 9H 5H 9S 2S TD\n** QS KD 3C 2H 2C 3D 3S 8D **"},"names":["Blå 🙂","<b>","medium bot","easy bot"],"date":"2026-12-25","opening":null,"resigned_seats":[],"conceded_sides":[],"stopped":false}');
INSERT INTO "games" VALUES('PLAYED',2,'{"seed":"85faed74cf596d167655f1045fb95f7b606a833f2d531c3e3a30f47397a489b4","first":3,"sides":2,"rules":{"sequences_to_win":1,"nine_is_two":false,"breakable":true,"play_on":false,"board_kind":"shuffled","board":"** 7C 2C 3H 5S QD 4S TH 7D **\n6D 2S 3C TS 3D 6H 2D 8C AD 4C\nAC 9H KH 6C 5C 8S KH QH 8H QC\n9S 6H QC 5S AS 8H 9C AD 9C QS\nAC QD 8C KD QH 4D AH 3H 6S 9D\n6C 4H 7H AH 7C 7D 3S KC 9D 6D\nTS KS 7H 4C 2D 7S 8D 6S TC TC\n5C 2H 5D 4S KS AS TD 7S 4D 5D\n4H TH KC 5H 8S 9H 5H 9S 2S TD\n** QS KD 3C 2H 2C 3D 3S 8D **"},"names":["Blå 🙂","<b>","medium bot","easy bot"],"date":"2026-12-25","opening":null,"resigned_seats":[],"conceded_sides":[],"stopped":false}');
INSERT INTO "games" VALUES('OPENED',1,'{"seed":"9bb02ae91ccd1b6f2dcf1f1d0a58d033cf14b6a224887d89277791c7968ac594","first":1,"sides":2,"rules":{"sequences_to_win":null,"nine_is_two":false,"breakable":false,"play_on":false,"board_kind":"standard","board":null},"names":["",""],"date":"2026-12-25","opening":"Jackrow record: 1\nPlayers: 2\nSides: 2\nFirst: 1\nRules: standard\nBoard: standard\n\nSeed hash: ac7edb97166f7d682720aca18fea15cdd5d15242dad38297a48633a806236c4f\nSeed: 0000000000000000000000000000000000000000000000000000000000000003\nHand 1: QC 9D 2D 2D 8H 3S QS\nHand 2: 9S 8C 6C JS AS JD 4C\nPile:\n  4C 9S KS TD 5D AC 8S 3D TS 4D 8H 9C 3S 2H 4S 4H QD 9H AC QD\n  TD QC JC 8D 5S 2C 5C JH 6H 5C 3H 5D 6D 5H TS 3C KC 2S 2C 9H\n  JS 7D 6S JD 7C TC JH 4S 7C KC 7H QH 5H 8C TC KD KD QS 9D KH\n  8D 2S 8S 7H 6H AS 7S 7D JC 5S TH 3D 2H KS AD QH 3H KH 6C 6S\n  4D 4H AD 9C 3C AH TH AH 7S 6D\n\nMoves:\n  1. blue  QC@a7   draws 4C\n  2. green 9S@i1   draws 9S\n  3. blue  9D@h5   draws KS\n  4. green 8C@a4   draws TD\n  5. blue  2D@c3   draws 5D\n  6. green 6C@a2   draws AC\n\nResult: unfinished\n","resigned_seats":[],"conceded_sides":[],"stopped":false}');
CREATE TABLE jackrow_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT jackrow_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "jackrow_version" VALUES('0001');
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
INSERT INTO "moves" VALUES('PLAYED',1,0,'QH@e5','QH@e5','bot');
INSERT INTO "moves" VALUES('PLAYED',1,1,'3D@e2','3D@e2','bot');
INSERT INTO "moves" VALUES('PLAYED',1,2,'JD@b1','JD@b1','player');
INSERT INTO "moves" VALUES('PLAYED',1,3,'9C@g4','9C@g4','player');
INSERT INTO "moves" VALUES('PLAYED',1,4,'KH@c3','KH@c3','bot');
INSERT INTO "moves" VALUES('PLAYED',1,5,'AS@e4','AS@e4','bot');
INSERT INTO "moves" VALUES('PLAYED',1,6,'4H@b6','4H@b6','player');
INSERT INTO "moves" VALUES('PLAYED',1,7,'3C@c2','3C@c2','player');
INSERT INTO "moves" VALUES('PLAYED',1,8,'2S@b2','2S@b2','bot');
INSERT INTO "moves" VALUES('PLAYED',1,9,'QD@f1','QD@f1','bot');
INSERT INTO "moves" VALUES('PLAYED',1,10,'9C@i4','9C@i4','player');
INSERT INTO "moves" VALUES('PLAYED',1,11,'JD@c1','JD@c1','player');
INSERT INTO "moves" VALUES('PLAYED',1,12,'5C@e3','5C@e3','bot');
INSERT INTO "moves" VALUES('PLAYED',1,13,'4H@a9','4H@a9','bot');
INSERT INTO "moves" VALUES('PLAYED',1,14,'8C@h2','8C@h2','player');
INSERT INTO "moves" VALUES('PLAYED',1,15,'3H@d1','3H@d1','player');
INSERT INTO "moves" VALUES('PLAYED',1,16,'4S@g1','4S@g1','bot');
INSERT INTO "moves" VALUES('PLAYED',1,17,'5S@d4','5S@d4','bot');
INSERT INTO "moves" VALUES('PLAYED',1,18,'TH@h1','TH@h1','player');
INSERT INTO "moves" VALUES('PLAYED',1,19,'TH@b9','TH@b9','player');
INSERT INTO "moves" VALUES('PLAYED',1,20,'JHxg4','JHxg4','bot');
INSERT INTO "moves" VALUES('PLAYED',1,21,'QD@b5','QD@b5','bot');
INSERT INTO "moves" VALUES('PLAYED',1,22,'QC@j3','QC@j3','player');
INSERT INTO "moves" VALUES('PLAYED',1,23,'AC@a3','AC@a3','player');
INSERT INTO "moves" VALUES('PLAYED',1,24,'KC@h6','KC@h6','bot');
INSERT INTO "moves" VALUES('PLAYED',1,25,'AH@d6','AH@d6','bot');
INSERT INTO "moves" VALUES('PLAYED',1,26,'3S@g6','3S@g6','player');
INSERT INTO "moves" VALUES('PLAYED',1,27,'7S@f7','7S@f7','player');
INSERT INTO "moves" VALUES('PLAYED',1,28,'TC@i7','TC@i7','bot');
INSERT INTO "moves" VALUES('PLAYED',1,29,'7H@c6','7H@c6','bot');
INSERT INTO "moves" VALUES('PLAYED',1,30,'TD@g8','TD@g8','player');
INSERT INTO "moves" VALUES('PLAYED',1,31,'2C@f10','2C@f10','player');
INSERT INTO "moves" VALUES('PLAYED',1,32,'5H@g9','5H@g9','bot');
INSERT INTO "moves" VALUES('PLAYED',1,33,'9H@f9','9H@f9','bot');
INSERT INTO "moves" VALUES('PLAYED',1,34,'4S@d8','4S@d8','player');
INSERT INTO "moves" VALUES('PLAYED',1,35,'KD@d5','KD@d5','player');
INSERT INTO "moves" VALUES('PLAYED',1,36,'4C@d7','4C@d7','bot');
INSERT INTO "moves" VALUES('PLAYED',1,37,'6H@b4','6H@b4','bot');
INSERT INTO "moves" VALUES('PLAYED',1,38,'8D@g7','8D@g7','player');
INSERT INTO "moves" VALUES('PLAYED',1,39,'JHxb1','JHxb1','player');
INSERT INTO "moves" VALUES('PLAYED',1,40,'JC@g5','JC@g5','bot');
INSERT INTO "moves" VALUES('PLAYED',2,0,'2H@e10','2H@e10','bot');
INSERT INTO "moves" VALUES('PLAYED',2,1,'2D@g2','2D@g2','player');
INSERT INTO "moves" VALUES('PLAYED',2,2,'8C@h2','8C@h2','player');
INSERT INTO "moves" VALUES('PLAYED',2,3,'AD@h4','AD@h4','bot');
INSERT INTO "moves" VALUES('PLAYED',2,4,'KD@c10','KD@c10','bot');
INSERT INTO "moves" VALUES('PLAYED',2,5,'9D@j5','9D@j5','player');
INSERT INTO "moves" VALUES('PLAYED',2,6,'5C@e3','5C@e3','player');
INSERT INTO "moves" VALUES('PLAYED',2,7,'6S@h7','6S@h7','bot');
INSERT INTO "moves" VALUES('PLAYED',2,8,'7C@e6','7C@e6','bot');
INSERT INTO "moves" VALUES('OPENED',1,6,'2D@j6','2D@j6','player');
CREATE TABLE status (
	id INTEGER NOT NULL, 
	table_count INTEGER NOT NULL, 
	probe TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "status" VALUES(1,3,'');
CREATE TABLE tables (
	code TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	state TEXT NOT NULL, 
	due_at DOUBLE, 
	changed_at DOUBLE NOT NULL, 
	PRIMARY KEY (code)
);
INSERT INTO "tables" VALUES('PLAYED',56,'{"sides":2,"seats":[{"bot":null,"name":"Blå 🙂","token_hash":"0d723a5e4f1199f4fd15919f41af79885fe1b9be314f2328127de443afc5e8dd","is_host":true,"has_host_token":true,"stand_in":null,"offer":null},{"bot":null,"name":"<b>","token_hash":"eb1093499bfcc900f707c998803b4bd9e7939683200cf405837559774d084e92","is_host":false,"has_host_token":false,"stand_in":null,"offer":{"key_hash":"88cb1e59bfe74d7f908de8e101bfbc4a9209885e0cfba4776ff76df1de2959ab","expires":1798166359.063683}},{"bot":"medium","name":"","token_hash":null,"is_host":false,"has_host_token":false,"stand_in":null,"offer":null},{"bot":"easy","name":"","token_hash":null,"is_host":false,"has_host_token":false,"stand_in":null,"offer":null}],"host_token_hash":"4740ae6347b0172c01254ff55bae5aff5199f4446e7f6d643d40185b3f475145","rules":{"sequences_to_win":1,"nine_is_two":false,"breakable":true,"play_on":false,"board_kind":"shuffled","board":"** 7C 2C 3H 5S QD 4S TH 7D **\n6D 2S 3C TS 3D 6H 2D 8C AD 4C\nAC 9H KH 6C 5C 8S KH QH 8H QC\n9S 6H QC 5S AS 8H 9C AD 9C QS\nAC QD 8C KD QH 4D AH 3H 6S 9D\n6C 4H 7H AH 7C 7D 3S KC 9D 6D\nTS KS 7H 4C 2D 7S 8D 6S TC TC\n5C 2H 5D 4S KS AS TD 7S 4D 5D\n4H TH KC 5H 8S 9H 5H 9S 2S TD\n** QS KD 3C 2H 2C 3D 3S 8D **"},"hints":true,"clock":{"turn_seconds":null,"turn_began":1798165759.0140073,"paused_at":null,"paused_itself":false,"timeouts":0,"moved_at":1798165759.0140073},"game_number":2,"in_lobby":false,"opening":null,"wins":[1,0,0],"draws":0,"absences":{},"notices":[{"id":1,"kind":"hints_on","seat":null,"name":"","reaction":null},{"id":2,"kind":"joined","seat":0,"name":"Blå 🙂","reaction":null},{"id":3,"kind":"joined","seat":1,"name":"<b>","reaction":null},{"id":4,"kind":"reaction","seat":1,"name":"<b>","reaction":"wow"},{"id":5,"kind":"seat_offered","seat":1,"name":"<b>","reaction":null}]}',NULL,1.79816575906381487847e+09);
INSERT INTO "tables" VALUES('LOBBY',1,'{"sides":3,"seats":[{"bot":null,"name":"One","token_hash":"0d723a5e4f1199f4fd15919f41af79885fe1b9be314f2328127de443afc5e8dd","is_host":false,"has_host_token":false,"stand_in":null,"offer":null},{"bot":null,"name":"","token_hash":null,"is_host":false,"has_host_token":false,"stand_in":null,"offer":null},{"bot":null,"name":"","token_hash":null,"is_host":false,"has_host_token":false,"stand_in":null,"offer":null}],"host_token_hash":"4740ae6347b0172c01254ff55bae5aff5199f4446e7f6d643d40185b3f475145","rules":{"sequences_to_win":null,"nine_is_two":false,"breakable":false,"play_on":false,"board_kind":"standard","board":null},"hints":false,"clock":{"turn_seconds":30,"turn_began":1798165759.1435897,"paused_at":null,"paused_itself":false,"timeouts":0,"moved_at":0.0},"game_number":0,"in_lobby":true,"opening":null,"wins":[0,0,0],"draws":0,"absences":{},"notices":[{"id":1,"kind":"joined","seat":0,"name":"One","reaction":null}]}',NULL,1.79816575917037439345e+09);
INSERT INTO "tables" VALUES('OPENED',4,'{"sides":2,"seats":[{"bot":null,"name":"","token_hash":"0d723a5e4f1199f4fd15919f41af79885fe1b9be314f2328127de443afc5e8dd","is_host":false,"has_host_token":false,"stand_in":null,"offer":null},{"bot":null,"name":"","token_hash":"eb1093499bfcc900f707c998803b4bd9e7939683200cf405837559774d084e92","is_host":false,"has_host_token":false,"stand_in":null,"offer":null}],"host_token_hash":"4740ae6347b0172c01254ff55bae5aff5199f4446e7f6d643d40185b3f475145","rules":{"sequences_to_win":null,"nine_is_two":false,"breakable":false,"play_on":false,"board_kind":"standard","board":null},"hints":false,"clock":{"turn_seconds":null,"turn_began":1798165759.330327,"paused_at":null,"paused_itself":false,"timeouts":0,"moved_at":1798165759.330327},"game_number":1,"in_lobby":false,"opening":null,"wins":[0,0,0],"draws":0,"absences":{},"notices":[{"id":1,"kind":"joined","seat":0,"name":"","reaction":null},{"id":2,"kind":"joined","seat":1,"name":"","reaction":null}]}',NULL,1.79816575933045434947e+09);
CREATE INDEX tables_due ON tables (due_at) WHERE due_at IS NOT NULL;
COMMIT;
