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
INSERT INTO "devices" VALUES('a5809a93da8c54aa3539c9ed7886793ac3fbb014aff31c741ffc9253896c5a58','b574b1a76b3962d0','e052fb7b2005c76a','key','',1.79819632443753314016e+09,1.79819632443753314016e+09,NULL);
INSERT INTO "devices" VALUES('7e305199029b045668281e7f5883d92828b3a38f1c8238215ecf5ffaf88fe66d','4990004bafdaaa7f','b1803ecdee427f97','key','',1.79819632463786244387e+09,1.79819632463786244387e+09,NULL);
INSERT INTO "devices" VALUES('807ed445520ceb36199e8dca6f9e9501d6475361f24893fdfd2a569f0e031f8d','31cdc994beac5988','b54cffdf8da41125','key','',1.79819632466502141955e+09,1.79819632466502141955e+09,NULL);
INSERT INTO "devices" VALUES('8c585378513f5f7a2e1456ee54042605fdb890392becefadd2ab180fd02fb341','c7b923d925417a8d','e052fb7b2005c76a','recovery','',1.79819632542580747601e+09,1.79819632542580747601e+09,NULL);
CREATE TABLE games (
	code TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	deal TEXT NOT NULL, result TEXT, 
	PRIMARY KEY (code, number), 
	FOREIGN KEY(code) REFERENCES tables (code) ON DELETE CASCADE
);
INSERT INTO "games" VALUES('MISSED',1,'{"seed":"f6223e33f6f4b8323b2eb506e3486000a4ee2705612f953bfb571f6b3f1d9537","first":0,"sides":2,"rules":{"sequences_to_win":null,"nine_is_two":false,"breakable":false,"play_on":false,"board_kind":"standard","board":null},"lineup":[{"name":"Blå 🙂","token_hash":null,"player":"e052fb7b2005c76a","seat":0,"bot":null,"since":0,"left":false},{"name":"<b>","token_hash":null,"player":"b1803ecdee427f97","seat":1,"bot":null,"since":0,"left":false}],"date":"2026-12-25","opening":"Jackrow record: 1\nPlayers: 2\nSides: 2\nFirst: 1\nRules: standard\nBoard: standard\n\nHand 1: 7C 6H 5H 4H AH 4D 4C\nHand 2: KS 9D 3H QH KD 8H 5D\nPile:\n  2H 2C 9H 3S 2S 3S 2S 3H 2H 3D 2D 3D 2D 3C 2C 3C AD TS JH 7H\n  9S AS 4S QC 4D AH 9S 7S 8D 6H AS QH 8S 7D QD QS KH JD JS TH\n  9H JH JC 7H JC 5S KD 7S 8C 4H 5C 8D 5S QS AC JS 5D 6C 6D TS\n  TC QC TC 6C 8C KH 6S TH 5H AC KC 4C 6S 8H 7C TD KC QD JD AD\n  4S 9D 5C TD KS 9C 6D 7D 8S 9C\n\nMoves:\n  1. blue  7C@c5   draws 2H\n  2. green KS@b4   draws 2C\n  3. blue  6H@d5   draws 9H\n  4. green 9D@h5   draws 3S\n  5. blue  5H@e5   draws 2S\n  6. green 3H@f6   draws 3S\n  7. blue  4H@f5   draws 2S\n  8. green QH@g7   draws 3H\n  9. blue  AH@g5   draws 2H\n 10. green KD@h8   draws 3D\n 11. blue  4D@e3   draws 2D\n 12. green 8H@d7   draws 3D\n 13. blue  4C@e4   draws 2D\n 14. green 5D@f3   draws 3C\n 15. blue  2H@e6   draws 2C\n 16. green 2C@g4   draws 3C\n\nResult: unfinished\n","resigned_seats":[0],"conceded_sides":[0],"stopped":true,"hinted_seats":[],"took_back_seats":[]}','{"ending":"resignation","winner":1,"plies":17,"stood_in_seats":[],"ended_at":1798196325.8958986}');
INSERT INTO "games" VALUES('SHORT',1,'{"seed":"19733547b81fa488af77f03e7483e11b3d2df25d23985b134e74b1f0d8202fbc","first":1,"sides":2,"rules":{"sequences_to_win":null,"nine_is_two":false,"breakable":false,"play_on":false,"board_kind":"standard","board":null},"lineup":[{"name":"Blå 🙂","token_hash":null,"player":"e052fb7b2005c76a","seat":0,"bot":null,"since":0,"left":false},{"name":"<b>","token_hash":null,"player":"b1803ecdee427f97","seat":1,"bot":null,"since":0,"left":false}],"date":"2026-12-25","opening":null,"resigned_seats":[1],"conceded_sides":[1],"stopped":true,"hinted_seats":[0],"took_back_seats":[]}','{"ending":"resignation","winner":0,"plies":2,"stood_in_seats":[],"ended_at":1798196326.5275073}');
INSERT INTO "games" VALUES('SLOW',1,'{"seed":"43a7c7dde95f99d1828a7801ae5a2d3beb24ae91b3852b9bd9aabf04e2870fac","first":0,"sides":2,"rules":{"sequences_to_win":null,"nine_is_two":false,"breakable":false,"play_on":false,"board_kind":"standard","board":null},"lineup":[{"name":"Blå 🙂","token_hash":null,"player":"e052fb7b2005c76a","seat":0,"bot":null,"since":0,"left":false},{"name":"<b>","token_hash":null,"player":"b1803ecdee427f97","seat":1,"bot":null,"since":0,"left":false}],"date":"2026-12-25","opening":null,"resigned_seats":[],"conceded_sides":[],"stopped":false,"hinted_seats":[],"took_back_seats":[]}',NULL);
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
INSERT INTO "moves" VALUES('SLOW',1,0,'AD@g8','AD@g8','player');
INSERT INTO "moves" VALUES('SLOW',1,1,'4S@d1','4S@d1','player');
INSERT INTO "moves" VALUES('SHORT',1,0,'7S@g1','7S@g1','player');
INSERT INTO "moves" VALUES('SHORT',1,1,'4D@e3','4D@e3','player');
INSERT INTO "moves" VALUES('MISSED',1,16,'2S@b1','2S@b1','player');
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
INSERT INTO "player_games" VALUES('e052fb7b2005c76a','MISSED',1,0,'news',1.79819632589589858051e+09);
INSERT INTO "player_games" VALUES('b1803ecdee427f97','MISSED',1,1,'news',1.79819632589589858051e+09);
INSERT INTO "player_games" VALUES('e052fb7b2005c76a','SHORT',1,0,'news',1.79819632652750730512e+09);
INSERT INTO "player_games" VALUES('b1803ecdee427f97','SHORT',1,1,'news',1.79819632652750730512e+09);
INSERT INTO "player_games" VALUES('e052fb7b2005c76a','SLOW',1,0,'running',1.79819633616973471642e+09);
INSERT INTO "player_games" VALUES('b1803ecdee427f97','SLOW',1,1,'running',1.79819633617959403993e+09);
INSERT INTO "player_games" VALUES('b54cffdf8da41125','SLOW',1,NULL,'running',1.79819633628980922695e+09);
CREATE TABLE players (
	id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	created_at DOUBLE NOT NULL, invitation TEXT, 
	PRIMARY KEY (id)
);
INSERT INTO "players" VALUES('e052fb7b2005c76a','Blå 🙂',1.79819632443753314016e+09,NULL);
INSERT INTO "players" VALUES('b1803ecdee427f97','<b>',1.79819632463786244387e+09,NULL);
INSERT INTO "players" VALUES('b54cffdf8da41125','Red',1.79819632466502141955e+09,NULL);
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
INSERT INTO "questions" VALUES('e052fb7b2005c76a','MISSED',1,17,'{"id":"17","players":2,"sides":2,"seat":0,"side":0,"sequences_to_win":2,"board":[null,"2S","3S","4S","5S","6S","7S","8S","9S",null,"6C","5C","4C","3C","2C","AH","KH","QH","TH","TS","7C","AS","2D","3D","4D","5D","6D","7D","9H","QS","8C","KS","6C","5C","4C","3C","2C","8D","8H","KS","9C","QS","7C","6H","5H","4H","AH","9D","7H","AS","TC","TS","8C","7H","2H","3H","KH","TD","6H","2D","QC","9S","9C","8H","9H","TH","QH","QD","5H","3D","KC","8S","TC","QC","KC","AC","AD","KD","4H","4D","AC","7S","6S","5S","4S","3S","2S","2H","3H","5D",null,"AD","KD","QD","TD","9D","8D","7D","6D",null],"chips":{"e3":0,"f3":1,"b4":1,"e4":0,"g4":1,"c5":0,"d5":0,"e5":0,"f5":0,"g5":0,"h5":1,"e6":0,"f6":1,"d7":1,"g7":1,"h8":1},"sequences":[{"side":0,"spaces":["c5","d5","e5","f5","g5"]}],"hand":["9H","2S","2S","2H","2D","2D","2C"],"discards":["7C","KS","6H","9D","5H","3H","4H","QH","AH","KD","4D","8H","4C","5D","2H","2C"],"legal_moves":["9H@i3","9H@e7","2S@b1","2S@g9","2H@h9","2D@c3","2D@j6","2C@e2"],"good":["2C@e2","9H@e7"],"best":"2C@e2","best_space":"e2","reason":{"code":"wins","details":{},"text":"wins the game"},"loss":0.0791,"played":"2S@b1","fault":{"code":"misses_win","details":{},"text":"misses a win on the spot"}}',0,NULL);
CREATE TABLE reviews (
	code TEXT NOT NULL, 
	game INTEGER NOT NULL, 
	version TEXT NOT NULL, 
	packed BLOB NOT NULL, 
	PRIMARY KEY (code, game), 
	FOREIGN KEY(code, game) REFERENCES games (code, number) ON DELETE CASCADE
);
INSERT INTO "reviews" VALUES('SHORT',1,'2-7983d99e8321',X'789CA5554D8FE2300CFD2B28E70EEA376D4F338203122734DC50350A6DC4742929DBB4B008F1DFD7769A522406CDEC5E9E9C38B1DFB39DF6C26A712CC48925177628F959D48A25AEC554910B6D49BE476BCD98C5586AB14DC5EB1CD6B22D4B8BB9EFB0ED21F8080142883041881062007D389CE211041FC1437011DEE6000B8425C28A80A290172D778637107C840021449820C4749752E28D05D1F82A5B8437A2B939174FCD5DCA16A22340F0E7865A4C89E686CB6A6AF8513672B8085EAF633533A188F872DA154267A3E4712F95442F67262FA95C4C4DFD281B05A0BD37023A323324A924E498F40D08FAA6507BA8513792583FDD945B286240C4496FD45737EC0E43F76BA1DAB26109DB94AD189D0AA9469BF308768BADE44D5149380EBB52D42CB16178AA4209B0C6B60F33D588034E124EDA99DC4A7088A579ECABA330B63AF0AC5FE4353F49B368DA1A6CC7629F5CE6186CDD897F37B4BDBE16D47628706AAD0775D10DE8FBB1ECC6220571D96781042F5764F6BB1532A3C94F49D2470629F5863DF6C328B6EC71E0D92178CB36DB9148302BA53A7373D6A4AF5627D831821DA31668BD6E1DD60B66B4E8046BA65AB0FD63C1CFB492632818F326CE3764C78183B26DDFEF65BF8058D7F59F4B778D74BB97EECF5E8537904E0B239D1ECD835E3F534D4FED1FA55B983EB1BF5301CFA70A84EEB0F14E1C3E2E001CDA17AAE13B1350B5FB3DAFCFF40CF0234B25B955D283F06C5B1C85FCE0277EEEC2DD42C0E217CF7603EB43FC3988AC11399E0D3D2CB98EEB0CE34693E03FE302F723FC1DF089437F5E2671E4E5712C22CFC59915322FE4163CF79F02BDC2186B27D533A0BF0077D3A07407EABAAA3B62BB42771CEE3CFA2B91C8E153FA7984540FDBE07B347C9E19FDE3F410DD8DF935851981095128906612262E4DAF7F0194E6EBB8');
INSERT INTO "reviews" VALUES('MISSED',1,'2-7983d99e8321',X'789CED5A4B6FA34810FE2B1697BD782268DE3E11D9074B3945995B6459D8746C2618BC8093B1A2FCF7AD2A0C741BDC2193CCEC8C762F65BAE947D557D5F568FCA2E5FC29E6CFDAE445DB27E191E785366163AD88235E3DA5E10E9FEE356DAC698BB1B6CAC23C82767A4892B1C6EEA0DB446221B19138485C241E121F4835D899E210241612130943723D077283E416C95722B40ABDC52736C319482C24361207898BC4A7B9B425CEB821362EEDE6E10C6F5E8FF3A7F55CDACDC11736126B5EB3E6D346F39A97AFD39A3FDA8D5E30246623C7D759BD14317E3B3D0151ED469BFB8DA824F4EDACDE97A4BC99D6F8D16EB400F55D13A121B39A4982845EB88D02EC4629A41E5254CB24E25729A55D8A3820C6495EAF41D7390D06EDE7BC3824A536D13639E7E9E8394E8BD1EA3882EE789386659CA5301E7A539E6B1303AC278B0BAE4DF42BDD02A32AF91E4D094DED089DD0C34358AC6264973DF1FAB9D887EBA611E5E1735A37CA439ED2D46D9846B8D8FD65B5112CA0FCC5F8FEA4EA592D3F417ED31802C0B100E9D6DB18197C7945CEFE3EF0744DA6BF2091966BD8B2EAD0AF6C5737C6FA95C57C0BDE2687F52309098F59519C1E57C78AE9D7F14960A31658AFA505DE83B5AD35026BD438095CA9AB12D8100556C94A4A7EB7C0B8EF441F22B66792D886298AADFB4E47724D6BE466B5DC4623F7CD5DB0B204B9A9D1C83DD57A153D486E95C8E40024B9615FE46AA8F8202748AF9B8E283D336C95F46657EBCE3C8844AD47A2D6FD0B5A57094EDEE463D28F918B2120388CB98082E9BA920978BE0A04AB6B02FE2CD88A206C4510C867F598C0201054F2933B7C0B8431323331066061FA1662E1E8ED79F88226612AD1B0BB2661CF032EA2C1254770D76F122A20C8E57F121AFC7DA0F88C2128BA6B4BA018B6AB02C5E99A88390F1E1C01146ABC6522834051E1F103A08C91B521D8B8A685718339B62361637A4A6CDCAEC158808D68300F430C4605CB4FC0E6E18720725C82C864B2F930DB5341E475CDE7761E6C5C01226A34E633EF379F4110A9D021FFFB1188C6C8E820A40C743ECCB3254FEC9ACA60EC774DE91A70124D693324095141D426219F8DD366285C2F54C25449268A45254C955D2121F74A4706565CBCF680EB193AA63A86276478E4C51C4305AFA1F7243B10E93C31D279A21DCE2EB8B121F8AAA0A542E2F3F01D23DB9F0FB36BB9984D309B310966DD532655464F2E6DCD026E8A21D414CDB88559366305C254BCBD1F66D817B9FA2DD166AE8768BB32D8CC50A62B464F02EF410A2BFAD648F2AD976C7A08D82A9C3F1DECC8FDF9987B64E006F3CFC299E8476CD645BDA770B0A60117CB262E954D174C5C05F8A7A00E5C60EBB704DFF11C4A260CD9E24DA6CCB78C9E7AC59E050FA27B7910DD8B79A1641D84BD0A76BAB8EAC31EB647E6FE0015F8184799EE7867D500536AA0A74662502389E50017CB01E1D240B27E15F85545FC2F6900B8A777BF4C119E6D50466379B6982F7A9E5A113D75199B061BD10D6D443774E9280C52844A07EF53C4E6BD11E117EBC300AC016F392630751CEE2903D95DB032045550A356C5F5858820A8A2A305BA117EBF2A605F02F80FD6089C10974A4F8331A9A2826A5D508BEB1BC2DD2E8CDBC545193E72E1665B4A982A9EBA999314FB731E16594A37B1190EC7450B5E2C6BF150065E867172BA9E2EF977BC85DF87386A74D88FC25133145EAF7859E20D3CDEA0C4BE56772C6B2B11FBBA5BA3306FEDBCCE76FB8497B0B9BCF3639C46F05A98BDC932FC5ED4C4CF8AA585DAD19C83567B1CE17074F8CEE3E2B158824E25964F4B69ABE4400C9EF84F78F804CC632F480093C6A3729B1D365B68AD926CFD387ACE0E4934DA8679941CE1E7898FB63CD9F348C217F8E2AC8BAFD8D7E193962F960FD9211FC269359C38FDAB18D1AC16677A29805CF1D303AEE83A9A5372E6436413BF6492E700B79C56032A3847590A80F251B1CFCA0F23869F992EEC495FA070A34DB8130DB0E252860533B180BB353CF5F92D0EBB5D981F6507D28647139D4EFCC4D365F81C1E5B7CDA630F8D6F21E88826D2D3927FDFF37509C63231AE2C866A682C5A4842B1EC3A5B1A9D41BB3253AF6C32E4FF89E7057E78036CBFB8BE6746BECF3D93A146791AC5E906CF86F481AE6AE11AF71880D0304EFE538C2E95643CCFB3BC951AE125BF8A00C3DCBE8FC624AE983254FCB72BB5CB5C5A61510531C1A78A2E754D9FA0AB68257E86E9BD4B3E0DA648265DB8F6DEAED64BCBA399EDF55E34D66BCF35F902AEBF74AE47CFCED636FA6BBE9A157938542EFD49722F2890DCF5FB80D3E8EB992607BAD7059C21F0DD059A0A650B2F5A8C230D8C59FD7F11E83A96262A2FCB8C1C060EFBFF9F03FFE57F0EFCA1493B26CD386640F5A2457181C78AD6745B6B6AECC06E40B41AE55D371F5BACC6B8C8EAAA0B9979B378C23761B23C7953E427884DAD8E68E32686C3EFC6A799C1967E67C1DAAC7EBF39B4D82941B81C1AE1EC4B71BA28E528FDA1F02CE718E44F2221057908E9EF259F917380F6EE178BD77F000171899C');
CREATE TABLE scores (
	player TEXT NOT NULL, 
	code TEXT NOT NULL, 
	game INTEGER NOT NULL, 
	version TEXT NOT NULL, 
	summary TEXT, 
	PRIMARY KEY (player, code, game), 
	FOREIGN KEY(player, code, game) REFERENCES player_games (player, code, game) ON DELETE CASCADE
);
INSERT INTO "scores" VALUES('e052fb7b2005c76a','SHORT',1,'2-7983d99e8321',NULL);
INSERT INTO "scores" VALUES('e052fb7b2005c76a','MISSED',1,'2-7983d99e8321',NULL);
CREATE TABLE solved_puzzles (
	player TEXT NOT NULL, 
	puzzle TEXT NOT NULL, 
	PRIMARY KEY (player, puzzle), 
	FOREIGN KEY(player) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "solved_puzzles" VALUES('e052fb7b2005c76a','win-b5f754');
CREATE TABLE status (
	id INTEGER NOT NULL, 
	table_count INTEGER NOT NULL, 
	probe TEXT NOT NULL, sign_outs INTEGER DEFAULT '0' NOT NULL, table_time DOUBLE, wall_time DOUBLE, resumed_at DOUBLE, grace_until DOUBLE, push_key TEXT, invitation TEXT, 
	PRIMARY KEY (id)
);
INSERT INTO "status" VALUES(1,3,'',0,1.79819633252655482289e+09,1.79819633551609778408e+09,1.79819632263927626615e+09,1.7981963326392762661e+09,'-----BEGIN PRIVATE KEY-----
MIGHAgEAMBMGByqGSM49AgEGCCqGSM49AwEHBG0wawIBAQQgngftjLZ3ubC/Eb+6
JeHCscNB8zn80l5k772tkhGVxDKhRANCAARbcKfWrF7xtb99wHA+puXyhyDl7tY/
PJx7YPylEdD4umNDukdYoHIBOa2mm3oXSjC2+R8XHoC9PLACVvv2nwLk
-----END PRIVATE KEY-----
',NULL);
CREATE TABLE subscriptions (
	device TEXT NOT NULL, 
	endpoint TEXT NOT NULL, 
	p256dh TEXT NOT NULL, 
	auth TEXT NOT NULL, 
	language TEXT NOT NULL, 
	PRIMARY KEY (device), 
	FOREIGN KEY(device) REFERENCES devices (key_hash) ON DELETE CASCADE
);
INSERT INTO "subscriptions" VALUES('7e305199029b045668281e7f5883d92828b3a38f1c8238215ecf5ffaf88fe66d','https://127.0.0.1:33789/send/X1AKe0vlLXVEGcYg','BIPDc22OaApG9Vao9ydue_W5xDX51tInvHnDB7JRq6NaNT7_EtZ9NsmjL6qtHn6ltnFMLVoIBOm5gBfX7QCwm2g','K29TQO4olMnl-r_F1O5aJQ','en');
CREATE TABLE tables (
	code TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	state TEXT NOT NULL, 
	due_at DOUBLE, 
	changed_at DOUBLE NOT NULL, to_move TEXT, 
	PRIMARY KEY (code)
);
INSERT INTO "tables" VALUES('MISSED',5,'{"sides":2,"seats":[{"name":"Blå 🙂","token_hash":null,"player":"e052fb7b2005c76a","bot":null,"is_host":true,"is_deputy":false,"has_host_token":true,"stand_in":null,"stand_in_once":false,"offer":null,"owner":null,"lent_to":null,"sealed":false,"has_screen":false,"ready":false,"invited":null,"missed_turns":0},{"name":"<b>","token_hash":null,"player":"b1803ecdee427f97","bot":null,"is_host":false,"is_deputy":false,"has_host_token":false,"stand_in":null,"stand_in_once":false,"offer":null,"owner":null,"lent_to":null,"sealed":false,"has_screen":false,"ready":false,"invited":null,"missed_turns":0}],"host_token_hash":"e8071338ce9c36df31ef097e11e6a5d9c5bd10f99aa9aafad1c7cb6b3091266a","host_player":"e052fb7b2005c76a","waiting":[],"waiters_so_far":0,"rules":{"sequences_to_win":null,"nine_is_two":false,"breakable":false,"play_on":false,"board_kind":"standard","board":null},"hints":false,"clock":{"pace":"live","reminded":false,"turn_seconds":null,"turn_began":1798196322.8821142,"paused_at":null,"paused_itself":false,"timeouts":0,"moved_at":1798196322.8821142},"proposal":null,"game_number":1,"in_lobby":false,"opening":null,"wins":[0,0,0],"draws":0,"scores_aside":{},"absences":{},"notices":[{"id":1,"kind":"joined","seat":0,"name":"Blå 🙂","reaction":null,"by":null},{"id":2,"kind":"joined","seat":1,"name":"<b>","reaction":null,"by":null},{"id":3,"kind":"resigned","seat":0,"name":"Blå 🙂","reaction":null,"by":null}]}',NULL,1.79819632589589858051e+09,NULL);
INSERT INTO "tables" VALUES('SHORT',7,'{"sides":2,"seats":[{"name":"Blå 🙂","token_hash":null,"player":"e052fb7b2005c76a","bot":null,"is_host":true,"is_deputy":false,"has_host_token":true,"stand_in":null,"stand_in_once":false,"offer":null,"owner":null,"lent_to":null,"sealed":false,"has_screen":false,"ready":false,"invited":null,"missed_turns":0},{"name":"<b>","token_hash":null,"player":"b1803ecdee427f97","bot":null,"is_host":false,"is_deputy":false,"has_host_token":false,"stand_in":null,"stand_in_once":false,"offer":null,"owner":null,"lent_to":null,"sealed":false,"has_screen":false,"ready":false,"invited":null,"missed_turns":0}],"host_token_hash":"8219754d1a4c1b105b7690b2804f6282229b43ddef3f980fde5f7bc247d0c850","host_player":"e052fb7b2005c76a","waiting":[],"waiters_so_far":0,"rules":{"sequences_to_win":null,"nine_is_two":false,"breakable":false,"play_on":false,"board_kind":"standard","board":null},"hints":true,"clock":{"pace":"live","reminded":false,"turn_seconds":null,"turn_began":1798196323.5001194,"paused_at":null,"paused_itself":false,"timeouts":0,"moved_at":1798196323.5001194},"proposal":null,"game_number":1,"in_lobby":false,"opening":null,"wins":[0,0,0],"draws":0,"scores_aside":{},"absences":{},"notices":[{"id":1,"kind":"hints_on","seat":null,"name":"","reaction":null,"by":null},{"id":2,"kind":"joined","seat":0,"name":"Blå 🙂","reaction":null,"by":null},{"id":3,"kind":"joined","seat":1,"name":"<b>","reaction":null,"by":null},{"id":4,"kind":"resigned","seat":1,"name":"<b>","reaction":null,"by":null}]}',NULL,1.79819632652750730512e+09,NULL);
INSERT INTO "tables" VALUES('SLOW',6,'{"sides":2,"seats":[{"name":"Blå 🙂","token_hash":null,"player":"e052fb7b2005c76a","bot":null,"is_host":true,"is_deputy":false,"has_host_token":true,"stand_in":null,"stand_in_once":false,"offer":null,"owner":null,"lent_to":null,"sealed":false,"has_screen":false,"ready":false,"invited":null,"missed_turns":0},{"name":"<b>","token_hash":null,"player":"b1803ecdee427f97","bot":null,"is_host":false,"is_deputy":false,"has_host_token":false,"stand_in":null,"stand_in_once":false,"offer":null,"owner":null,"lent_to":null,"sealed":false,"has_screen":false,"ready":false,"invited":null,"missed_turns":0}],"host_token_hash":"9e1b195b8d7dc98a577c8e1e51ab9c1f27c49df10dbcdc8ed8317310dd8eff9b","host_player":"e052fb7b2005c76a","waiting":[{"name":"Red","token_hash":null,"player":"b54cffdf8da41125","number":1,"seat":null}],"waiters_so_far":1,"rules":{"sequences_to_win":null,"nine_is_two":false,"breakable":false,"play_on":false,"board_kind":"standard","board":null},"hints":false,"clock":{"pace":"slow","reminded":false,"turn_seconds":null,"turn_began":1798196333.2770364,"paused_at":null,"paused_itself":false,"timeouts":0,"moved_at":1798196333.2770364},"proposal":{"pace":"slow","turn_seconds":86400,"agreed":["b1803ecdee427f97"]},"game_number":1,"in_lobby":false,"opening":null,"wins":[0,0,0],"draws":0,"scores_aside":{},"absences":{},"notices":[{"id":1,"kind":"joined","seat":0,"name":"Blå 🙂","reaction":null,"by":null},{"id":2,"kind":"joined","seat":1,"name":"<b>","reaction":null,"by":null},{"id":3,"kind":"waiting","seat":null,"name":"","reaction":null,"by":"Red"}]}',NULL,1.79819633631352305408e+09,'e052fb7b2005c76a');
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
INSERT INTO "totals" VALUES('b1803ecdee427f97','player:e052fb7b2005c76a',1,0,1,1);
INSERT INTO "totals" VALUES('e052fb7b2005c76a','player:b1803ecdee427f97',1,0,1,1);
CREATE INDEX tables_due ON tables (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX devices_player ON devices (player);
CREATE INDEX player_games_listed ON player_games (player, shelf, at, code, game);
CREATE INDEX player_games_code ON player_games (code);
CREATE INDEX outbox_due ON outbox (due_at);
COMMIT;
