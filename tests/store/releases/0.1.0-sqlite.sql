-- A database as release 0.1.0 wrote it, with made-up users. Never edit it once that is out.
BEGIN TRANSACTION;
CREATE TABLE coach_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT coach_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "coach_version" VALUES('0003');
CREATE TABLE days (
	user_id TEXT NOT NULL, 
	date DATE NOT NULL, 
	topic TEXT NOT NULL, 
	total FLOAT, 
	finished BOOLEAN NOT NULL, 
	coverage FLOAT NOT NULL, 
	hours BLOB, 
	context JSON, 
	PRIMARY KEY (user_id, date, topic)
)
 WITHOUT ROWID

;
INSERT INTO "days" VALUES('ana','2024-01-29','steps',9898.84,1,1.0,NULL,'{"walk":1.0}');
INSERT INTO "days" VALUES('ana','2024-01-30','steps',7867.13,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('ana','2024-01-31','steps',10529.49,1,1.0,NULL,'{"walk":1.0}');
INSERT INTO "days" VALUES('ana','2024-02-01','steps',10438.28,1,1.0,NULL,'{"walk":1.0}');
INSERT INTO "days" VALUES('ana','2024-02-02','steps',7962.58,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('ana','2024-02-03','steps',8519.53,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('ana','2024-02-04','steps',7910.6,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('ana','2024-02-05','steps',7938.12,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('ana','2024-02-06','steps',10041.62,1,1.0,NULL,'{"walk":1.0}');
INSERT INTO "days" VALUES('ana','2024-02-07','steps',8354.48,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('ana','2024-02-08','steps',8117.34,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('ana','2024-02-09','steps',8585.83,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('ana','2024-02-10','steps',9553.88,1,1.0,NULL,'{"walk":1.0}');
INSERT INTO "days" VALUES('ana','2024-02-11','steps',9384.84,1,1.0,NULL,'{"walk":1.0}');
INSERT INTO "days" VALUES('ana','2024-02-12','steps',8545.58,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('ana','2024-02-13','steps',7720.34,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('ana','2024-02-14','steps',9504.77,1,1.0,NULL,'{"walk":1.0}');
INSERT INTO "days" VALUES('ana','2024-02-15','steps',7630.3,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('ana','2024-02-16','steps',7395.47,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('ana','2024-02-17','steps',8572.26,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('ana','2024-02-18','steps',9495.43,1,1.0,NULL,'{"walk":1.0}');
INSERT INTO "days" VALUES('ana','2024-02-19','steps',7968.11,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('ana','2024-02-20','steps',8384.62,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('ana','2024-02-21','steps',7791.79,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('ana','2024-02-22','steps',8278.73,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('ana','2024-02-23','steps',8433.52,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('ana','2024-02-24','steps',8001.21,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('ana','2024-02-25','steps',7813.74,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('ana','2024-02-26','steps',9637.0,1,1.0,NULL,'{"walk":1.0}');
INSERT INTO "days" VALUES('ana','2024-02-27','steps',9416.09,1,1.0,NULL,'{"walk":1.0}');
INSERT INTO "days" VALUES('ana','2024-02-28','steps',10496.73,1,1.0,NULL,'{"walk":1.0}');
INSERT INTO "days" VALUES('ana','2024-02-29','steps',8514.41,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('ana','2024-03-01','steps',7803.45,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('ana','2024-03-02','steps',7381.63,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('ana','2024-03-03','steps',7931.4,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('ana','2024-03-04','steps',8036.76,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('ana','2024-03-05','steps',7526.54,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('ana','2024-03-06','steps',10210.16,1,1.0,NULL,'{"walk":1.0}');
INSERT INTO "days" VALUES('ana','2024-03-07','steps',10606.02,1,1.0,NULL,'{"walk":1.0}');
INSERT INTO "days" VALUES('ana','2024-03-08','steps',7765.08,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('ana','2024-03-09','steps',10180.41,1,1.0,NULL,'{"walk":1.0}');
INSERT INTO "days" VALUES('ana','2024-03-10','steps',9500.89,1,1.0,NULL,'{"walk":1.0}');
INSERT INTO "days" VALUES('ana','2024-03-11','steps',8558.43,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('ana','2024-03-12','steps',7739.04,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('kai','2024-01-29','steps',7852.33,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('kai','2024-01-30','steps',10212.2,1,1.0,NULL,'{"walk":1.0}');
INSERT INTO "days" VALUES('kai','2024-01-31','steps',7451.42,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('kai','2024-02-01','steps',10088.35,1,1.0,NULL,'{"walk":1.0}');
INSERT INTO "days" VALUES('kai','2024-02-02','steps',10078.26,1,1.0,NULL,'{"walk":1.0}');
INSERT INTO "days" VALUES('kai','2024-02-03','steps',7879.26,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('kai','2024-02-04','steps',9912.91,1,1.0,NULL,'{"walk":1.0}');
INSERT INTO "days" VALUES('kai','2024-02-05','steps',8365.7,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('kai','2024-02-06','steps',9487.23,1,1.0,NULL,'{"walk":1.0}');
INSERT INTO "days" VALUES('kai','2024-02-07','steps',10467.64,1,1.0,NULL,'{"walk":1.0}');
INSERT INTO "days" VALUES('kai','2024-02-08','steps',7428.39,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('kai','2024-02-09','steps',10560.38,1,1.0,NULL,'{"walk":1.0}');
INSERT INTO "days" VALUES('kai','2024-02-10','steps',8443.88,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('kai','2024-02-11','steps',8505.41,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('kai','2024-02-12','steps',8003.38,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('kai','2024-02-13','steps',7729.63,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('kai','2024-02-14','steps',10469.2,1,1.0,NULL,'{"walk":1.0}');
INSERT INTO "days" VALUES('kai','2024-02-15','steps',8117.79,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('kai','2024-02-16','steps',9636.87,1,1.0,NULL,'{"walk":1.0}');
INSERT INTO "days" VALUES('kai','2024-02-17','steps',7815.27,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('kai','2024-02-18','steps',10502.45,1,1.0,NULL,'{"walk":1.0}');
INSERT INTO "days" VALUES('kai','2024-02-19','steps',9650.34,1,1.0,NULL,'{"walk":1.0}');
INSERT INTO "days" VALUES('kai','2024-02-20','steps',7368.59,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('kai','2024-02-21','steps',8338.43,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('kai','2024-02-22','steps',9738.08,1,1.0,NULL,'{"walk":1.0}');
INSERT INTO "days" VALUES('kai','2024-02-23','steps',10365.64,1,1.0,NULL,'{"walk":1.0}');
INSERT INTO "days" VALUES('kai','2024-02-24','steps',9889.91,1,1.0,NULL,'{"walk":1.0}');
INSERT INTO "days" VALUES('kai','2024-02-25','steps',8351.06,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('kai','2024-02-26','steps',9480.15,1,1.0,NULL,'{"walk":1.0}');
INSERT INTO "days" VALUES('kai','2024-02-27','steps',9841.31,1,1.0,NULL,'{"walk":1.0}');
INSERT INTO "days" VALUES('kai','2024-02-28','steps',10078.31,1,1.0,NULL,'{"walk":1.0}');
INSERT INTO "days" VALUES('kai','2024-02-29','steps',7904.37,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('kai','2024-03-01','steps',10404.07,1,1.0,NULL,'{"walk":1.0}');
INSERT INTO "days" VALUES('kai','2024-03-02','steps',7839.69,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('kai','2024-03-03','steps',7890.04,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('kai','2024-03-04','steps',8087.27,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('kai','2024-03-05','steps',8304.58,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('kai','2024-03-06','steps',10467.26,1,1.0,NULL,'{"walk":1.0}');
INSERT INTO "days" VALUES('kai','2024-03-07','steps',9607.12,1,1.0,NULL,'{"walk":1.0}');
INSERT INTO "days" VALUES('kai','2024-03-08','steps',10052.82,1,1.0,NULL,'{"walk":1.0}');
INSERT INTO "days" VALUES('kai','2024-03-09','steps',7654.66,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('kai','2024-03-10','steps',10276.98,1,1.0,NULL,'{"walk":1.0}');
INSERT INTO "days" VALUES('kai','2024-03-11','steps',7443.33,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('kai','2024-03-12','steps',8314.65,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('lea','2024-01-29','steps',7636.81,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('lea','2024-01-30','steps',7524.79,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('lea','2024-01-31','steps',7442.7,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('lea','2024-02-01','steps',9360.2,1,1.0,NULL,'{"walk":1.0}');
INSERT INTO "days" VALUES('lea','2024-02-02','steps',7723.63,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('lea','2024-02-03','steps',10585.3,1,1.0,NULL,'{"walk":1.0}');
INSERT INTO "days" VALUES('lea','2024-02-04','steps',8456.6,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('lea','2024-02-05','steps',7596.71,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('lea','2024-02-06','steps',7418.63,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('lea','2024-02-07','steps',7914.35,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('lea','2024-02-08','steps',7514.2,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('lea','2024-02-09','steps',8050.16,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('lea','2024-02-10','steps',9491.11,1,1.0,NULL,'{"walk":1.0}');
INSERT INTO "days" VALUES('lea','2024-02-11','steps',8408.36,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('lea','2024-02-12','steps',10364.91,1,1.0,NULL,'{"walk":1.0}');
INSERT INTO "days" VALUES('lea','2024-02-13','steps',8539.09,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('lea','2024-02-14','steps',9475.72,1,1.0,NULL,'{"walk":1.0}');
INSERT INTO "days" VALUES('lea','2024-02-15','steps',7474.87,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('lea','2024-02-16','steps',8353.34,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('lea','2024-02-17','steps',8521.46,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('lea','2024-02-18','steps',7792.86,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('lea','2024-02-19','steps',7542.37,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('lea','2024-02-20','steps',7648.53,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('lea','2024-02-21','steps',9373.5,1,1.0,NULL,'{"walk":1.0}');
INSERT INTO "days" VALUES('lea','2024-02-22','steps',7678.93,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('lea','2024-02-23','steps',7975.87,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('lea','2024-02-24','steps',8635.38,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('lea','2024-02-25','steps',7962.42,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('lea','2024-02-26','steps',8013.79,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('lea','2024-02-27','steps',7613.08,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('lea','2024-02-28','steps',8365.5,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('lea','2024-02-29','steps',7680.5,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('lea','2024-03-01','steps',8481.2,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('lea','2024-03-02','steps',10058.76,1,1.0,NULL,'{"walk":1.0}');
INSERT INTO "days" VALUES('lea','2024-03-03','steps',7936.34,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('lea','2024-03-04','steps',7406.62,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('lea','2024-03-05','steps',10092.45,1,1.0,NULL,'{"walk":1.0}');
INSERT INTO "days" VALUES('lea','2024-03-06','steps',10014.07,1,1.0,NULL,'{"walk":1.0}');
INSERT INTO "days" VALUES('lea','2024-03-07','steps',8203.98,1,1.0,NULL,'{"walk":0.0}');
INSERT INTO "days" VALUES('lea','2024-03-08','steps',9791.32,1,1.0,NULL,'{"walk":1.0}');
INSERT INTO "days" VALUES('lea','2024-03-09','steps',9877.08,1,1.0,NULL,'{"walk":1.0}');
INSERT INTO "days" VALUES('lea','2024-03-10','steps',9954.37,1,1.0,NULL,'{"walk":1.0}');
INSERT INTO "days" VALUES('lea','2024-03-11','steps',10184.53,1,1.0,NULL,'{"walk":1.0}');
INSERT INTO "days" VALUES('lea','2024-03-12','steps',8106.79,1,1.0,NULL,'{"walk":0.0}');
CREATE TABLE deliveries (
	seq BIGINT NOT NULL, 
	webhook_id TEXT NOT NULL, 
	user_id TEXT NOT NULL, 
	status VARCHAR NOT NULL, 
	attempts INTEGER NOT NULL, 
	next_attempt_at DATETIME NOT NULL, 
	even_if_stale BOOLEAN NOT NULL, 
	last_error VARCHAR, 
	PRIMARY KEY (seq, webhook_id), 
	FOREIGN KEY(seq) REFERENCES messages (seq) ON DELETE CASCADE, 
	FOREIGN KEY(webhook_id) REFERENCES webhooks (id) ON DELETE CASCADE
);
INSERT INTO "deliveries" VALUES(1,'fce2a50b','ana','pending',0,'2024-03-04 07:00:00.000000',0,NULL);
INSERT INTO "deliveries" VALUES(2,'fce2a50b','ana','pending',0,'2024-03-04 07:00:00.000000',0,NULL);
INSERT INTO "deliveries" VALUES(3,'fce2a50b','kai','pending',0,'2024-03-04 07:00:00.000000',0,NULL);
INSERT INTO "deliveries" VALUES(4,'fce2a50b','kai','pending',0,'2024-03-04 07:00:00.000000',0,NULL);
INSERT INTO "deliveries" VALUES(5,'fce2a50b','ana','pending',0,'2024-03-08 07:00:00.000000',0,NULL);
INSERT INTO "deliveries" VALUES(6,'fce2a50b','kai','pending',0,'2024-03-08 07:00:00.000000',0,NULL);
INSERT INTO "deliveries" VALUES(7,'fce2a50b','ana','pending',0,'2024-03-11 07:00:00.000000',0,NULL);
INSERT INTO "deliveries" VALUES(8,'fce2a50b','ana','pending',0,'2024-03-11 07:00:00.000000',0,NULL);
INSERT INTO "deliveries" VALUES(9,'fce2a50b','kai','pending',0,'2024-03-11 07:00:00.000000',0,NULL);
INSERT INTO "deliveries" VALUES(10,'fce2a50b','kai','pending',0,'2024-03-11 07:00:00.000000',0,NULL);
INSERT INTO "deliveries" VALUES(11,'fce2a50b','ana','pending',0,'2024-03-13 08:00:00.000000',0,NULL);
INSERT INTO "deliveries" VALUES(12,'fce2a50b','kai','pending',0,'2024-03-13 08:00:00.000000',0,NULL);
INSERT INTO "deliveries" VALUES(13,'fce2a50b','lea','pending',0,'2024-03-13 08:00:00.000000',0,NULL);
INSERT INTO "deliveries" VALUES(14,'fce2a50b','lea','pending',0,'2024-03-13 08:00:00.000000',0,NULL);
CREATE TABLE feedback (
	message_id TEXT NOT NULL, 
	user_id TEXT NOT NULL, 
	reaction VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	PRIMARY KEY (message_id), 
	FOREIGN KEY(message_id) REFERENCES messages (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "feedback" VALUES('5f2728c265cf18945495c488','ana','opened','2024-03-04 08:00:00.000000');
INSERT INTO "feedback" VALUES('822c7764af19521227fcc788','ana','helpful','2024-03-04 08:00:00.000000');
INSERT INTO "feedback" VALUES('c7c10253055344c50666d92f','kai','dismissed','2024-03-04 08:00:00.000000');
CREATE TABLE goals (
	user_id TEXT NOT NULL, 
	start DATE NOT NULL, 
	topic TEXT NOT NULL, 
	"end" DATE NOT NULL, 
	facts JSON NOT NULL, 
	outcome VARCHAR, 
	review JSON, 
	PRIMARY KEY (user_id, start, topic), 
	FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "goals" VALUES('ana','2024-03-04','steps','2024-03-10','{"mode":"more","baseline":59345.32439827387,"target":59938.77764225661,"chance":0.43841551043278126,"low":53975.012902474606,"high":64715.63589407314,"start":"2024-03-04","end":"2024-03-10","days":7,"per_day":8562.682520322373,"usual_per_day":8477.903485467696,"expected":[8436.77557722749,8462.548554005938,8657.591355495992,8502.11659710938,8386.23677410269,8437.26346302675,8462.792077305632],"limit":null}','met','{"mode":"more","target":59938.77764225661,"baseline":59345.32439827387,"actual":62761.285848366344,"outcome":"met","past_limit":false,"start":"2024-03-04","days_recorded":6,"actuals":[8036.76,7526.54,null,10606.02,7765.08,10180.41,9500.89]}');
INSERT INTO "goals" VALUES('ana','2024-03-11','steps','2024-03-17','{"mode":"more","baseline":61745.081059586984,"target":62759.692561728065,"chance":0.3999999849159426,"low":56140.454666086116,"high":67349.70745308786,"start":"2024-03-11","end":"2024-03-17","days":7,"per_day":8965.670365961152,"usual_per_day":8820.725865655284,"expected":[8902.725279032184,8775.588019233686,8968.286042253343,8864.921399782044,8592.523186727245,8827.25469367773,8813.782438880748],"limit":null}',NULL,NULL);
INSERT INTO "goals" VALUES('kai','2024-03-04','steps','2024-03-10','{"mode":"more","baseline":62888.663211161744,"target":63521.49362872849,"chance":0.43999998033359566,"low":57009.19534815528,"high":68768.13107416821,"start":"2024-03-04","end":"2024-03-10","days":7,"per_day":9074.499089818355,"usual_per_day":8984.094744451677,"expected":[8836.06684202508,8982.693772055143,9158.980448284121,8906.119335237825,9469.761462755436,8643.34540537552,8891.695945428619],"limit":null}','met','{"mode":"more","target":63521.49362872849,"baseline":62888.663211161744,"actual":64450.69,"outcome":"met","past_limit":false,"start":"2024-03-04","days_recorded":7,"actuals":[8087.27,8304.58,10467.26,9607.12,10052.82,7654.66,10276.98]}');
INSERT INTO "goals" VALUES('kai','2024-03-11','steps','2024-03-17','{"mode":"more","baseline":63920.1380646662,"target":64926.57829327386,"chance":0.3999999847699093,"low":58360.64908111708,"high":69479.62704821532,"start":"2024-03-11","end":"2024-03-17","days":7,"per_day":9275.225470467694,"usual_per_day":9131.448294952314,"expected":[9014.237742683585,9088.705700247981,9404.470190785327,9032.33182261229,9683.078710756465,8608.852480319762,9088.46141726078],"limit":null}',NULL,NULL);
INSERT INTO "goals" VALUES('lea','2024-03-13','steps','2024-03-17','{"mode":"more","baseline":62183.261082973084,"target":62805.09369380282,"chance":0.4343171135967334,"low":56911.12628732149,"high":67455.39587862468,"start":"2024-03-13","end":"2024-03-17","days":5,"per_day":8972.15624197183,"usual_per_day":8883.323011853297,"expected":[8983.875996868557,8623.512443731504,8778.889088860213,9449.639124765958,8967.675096163026,8744.256110169425,8635.413222414407],"limit":null}',NULL,NULL);
CREATE TABLE insights (
	user_id TEXT NOT NULL, 
	as_of DATE NOT NULL, 
	rank INTEGER NOT NULL, 
	id VARCHAR NOT NULL, 
	topic VARCHAR NOT NULL, 
	kind VARCHAR NOT NULL, 
	weight FLOAT NOT NULL, 
	features JSON NOT NULL, 
	facts JSON NOT NULL, 
	evidence JSON NOT NULL, 
	message VARCHAR NOT NULL, 
	edition VARCHAR NOT NULL, 
	recommended BOOLEAN NOT NULL, 
	reason VARCHAR NOT NULL, 
	PRIMARY KEY (user_id, as_of, rank), 
	FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
);
INSERT INTO "insights" VALUES('ana','2024-03-04',0,'69aece060a018e5c0663f702','steps','goal',1.0,'[]','{"mode":"more","baseline":59345.32439827387,"target":59938.77764225661,"chance":0.43841551043278126,"low":53975.012902474606,"high":64715.63589407314,"start":"2024-03-04","end":"2024-03-10","days":7,"per_day":8562.682520322373,"usual_per_day":8477.903485467696,"expected":[8436.77557722749,8462.548554005938,8657.591355495992,8502.11659710938,8386.23677410269,8437.26346302675,8462.792077305632],"limit":null}','{"policy":"adaptive","days":35}','En avant : 8 560 pas !','65c69b7200.18 fr',1,'the week''s goal');
INSERT INTO "insights" VALUES('ana','2024-03-04',1,'cae5feee9c4645e38d242000','steps','driver',6.9057691502459028765e-01,'["walk"]','{"feature":"walk","shape":"tag","value":null,"effect":1769.6525012622587,"low":1479.8263015618516,"high":2059.4787009626657,"step":1.0,"step_effect":1769.6525012622587,"importance":0.9528845751229515,"good":true,"action":"more"}','{"days":35,"t":6.980957093851444,"p_value":5.552435665560273e-8,"columns_tried":1}','Les jours où vous sortez marcher, vous faites environ 1 800 pas de plus. Et si vous sortiez marcher aujourd’hui ?','65c69b7200.18 fr',1,'the best of the day: matters 0.69, new 1.00, liked 1.70');
INSERT INTO "insights" VALUES('ana','2024-03-04',2,'9712d29cc428ccaa8a1a9d07','steps','what_if',5.52725334769057830008e-01,'["walk"]','{"feature":"walk","shape":"tag","value":null,"date":"2024-03-03","was":0.0,"instead":1.0,"effect":1771.6841254976657,"actual":7931.4,"good":true,"lever":true}','{"days":35,"t":6.980957093851444,"p_value":5.552435665560273e-8,"columns_tried":1}','Les jours où vous sortez marcher, vous faites environ 1 800 pas de plus. Hier n’en faisait pas partie. Et si vous sortiez marcher aujourd’hui ?','65c69b7200.18 fr',0,'the same pattern was told on 2024-03-04');
INSERT INTO "insights" VALUES('ana','2024-03-04',3,'d261b89546a2d5ee94c50553','steps','trigger',4.49999999999999955591e-01,'["walk"]','{"feature":"walk","value":false,"days_with":24,"off_track_with":12,"days_without":11,"off_track_without":0}','{"p_value":0.0032406377456433073,"needed":0.02}','Votre nombre de pas baisse plus souvent les jours sans sortie à pied : 12 fois sur 24, contre aucune sur 11 le reste du temps. Anticiper peut aider.','65c69b7200.18 fr',0,'the same pattern was told on 2024-03-04');
INSERT INTO "insights" VALUES('ana','2024-03-04',4,'c65643799718993fafe0f032','steps','best_condition',2.78547102745041186278e-01,'["walk"]','{"when":[{"feature":"walk","values":[true]}],"expected":9854.269999999999,"usual":8623.404000000002,"per":"day"}','{"days_matching":11,"days":35,"t":12.057317597555604}','Vous marchez en général le plus les jours où vous sortez marcher : environ 9 900 pas par jour, contre 8 600 pas en moyenne.','65c69b7200.18 fr',0,'the same pattern was told on 2024-03-04');
INSERT INTO "insights" VALUES('ana','2024-03-04',5,'896cd766b545de5027fc9135','steps','change',0.1,'[]','{"date":"2024-03-03","before":7381.63,"after":7931.4,"change":549.7699999999995,"parts":[],"unexplained":549.7699999999995,"unusual":false,"boundary":null,"good":true,"past_limit":false}','{"typical_unexplained":527.9782462673281}','Votre nombre de pas a augmenté hier : 7 930 pas, contre 7 380 pas la veille. Cela reste dans vos variations habituelles.','65c69b7200.18 fr',0,'matters too little for a message');
INSERT INTO "insights" VALUES('kai','2024-03-04',0,'b5ffc07d3e2029763348bee1','steps','goal',1.0,'[]','{"mode":"more","baseline":62888.663211161744,"target":63521.49362872849,"chance":0.43999998033359566,"low":57009.19534815528,"high":68768.13107416821,"start":"2024-03-04","end":"2024-03-10","days":7,"per_day":9074.499089818355,"usual_per_day":8984.094744451677,"expected":[8836.06684202508,8982.693772055143,9158.980448284121,8906.119335237825,9469.761462755436,8643.34540537552,8891.695945428619],"limit":null}','{"policy":"adaptive","days":35}','Your goal this week: 9.070 steps a day. That''s just above your usual level. Try taking a call on your feet.','65c69b7200.18 de',1,'the week''s goal');
INSERT INTO "insights" VALUES('kai','2024-03-04',1,'42350072c9a15754c02ee92f','steps','driver',6.87944117960455403526e-01,'["walk"]','{"feature":"walk","shape":"tag","value":null,"effect":2112.439850653056,"low":1865.0397292717,"high":2359.8399720344123,"step":1.0,"step_effect":2112.439850653056,"importance":0.9397205898022769,"good":true,"action":"more"}','{"days":35,"t":8.452472038433184,"p_value":9.123697610713309e-10,"columns_tried":1}','This one''s in your hands: you tend to take about 2.100 more steps on days with a walk. Could you fit in a walk today?','65c69b7200.18 de',1,'the best of the day: matters 0.69, new 1.00, liked 1.70');
INSERT INTO "insights" VALUES('kai','2024-03-04',2,'b88797a8b721e830b6e43032','steps','what_if',5.66896722197049562907e-01,'["walk"]','{"feature":"walk","shape":"tag","value":null,"date":"2024-03-03","was":0.0,"instead":1.0,"effect":2111.8090237342576,"actual":7890.04,"good":true,"lever":true}','{"days":35,"t":8.452472038433184,"p_value":9.123697610713309e-10,"columns_tried":1}','You tend to take about 2.100 more steps on days with a walk, unlike yesterday. Could you fit in a walk today?','65c69b7200.18 de',0,'the same pattern was told on 2024-03-04');
INSERT INTO "insights" VALUES('kai','2024-03-04',3,'a442fe955745cb3d5029b45d','steps','trigger',5.11764705882352899379e-01,'["walk"]','{"feature":"walk","value":false,"days_with":17,"off_track_with":12,"days_without":18,"off_track_without":0}','{"p_value":7.415647015202076e-6,"needed":0.02}','One to plan for: on days without a walk, your step count was well below its usual level 12 times out of 17. That didn''t happen otherwise.','65c69b7200.18 de',0,'the same pattern was told on 2024-03-04');
INSERT INTO "insights" VALUES('kai','2024-03-04',4,'d2c3742ed1b7bc6ef7fba441','steps','change',0.1,'[]','{"date":"2024-03-03","before":7839.69,"after":7890.04,"change":50.350000000000364,"parts":[],"unexplained":50.350000000000364,"unusual":false,"boundary":null,"good":true,"past_limit":false}','{"typical_unexplained":533.4963205286894}','Your step count held steady yesterday, at 7.890 steps.','65c69b7200.18 de',0,'matters too little for a message');
INSERT INTO "insights" VALUES('ana','2024-03-08',0,'016d14f5ba299391a700e820','steps','goal_progress',0.3,'[]','{"mode":"more","target":59938.77764225661,"so_far":26169.32,"days_left":3,"per_day":8402.25837397808,"expected_per_day":8670.593602814313,"chance":0.6426168969475714,"status":"on_track","start":"2024-03-04","end":"2024-03-10","actuals":[8036.76,7526.54,null,10606.02],"average":8723.106666666667}','{"days_recorded":3,"days_gone":4}','À 3 jours de la fin, votre objectif est à portée si vous gardez votre rythme : 8 720 pas par jour.','65c69b7200.18 fr',1,'the best of the day: matters 0.30, new 0.91, liked 1.66');
INSERT INTO "insights" VALUES('ana','2024-03-08',1,'1e8ef1214c35f32ff1214298','steps','what_if',5.63456042173173465847e-01,'["walk"]','{"feature":"walk","shape":"tag","value":null,"date":"2024-03-07","was":1.0,"instead":0.0,"effect":-1958.540660530222,"actual":10606.02,"good":false,"lever":true}','{"days":38,"t":7.315680642117571,"p_value":1.2706944619073911e-8,"columns_tried":1}','Vous faites environ 2 000 pas de plus les jours où vous sortez marcher. Hier en faisait partie, et c’est tant mieux.','65c69b7200.18 fr',0,'the same pattern was told on 2024-03-04');
INSERT INTO "insights" VALUES('ana','2024-03-08',2,'c62fcf02611942df6e08980c','steps','driver',6.85279677066411130326e-01,'["walk"]','{"feature":"walk","shape":"tag","value":null,"effect":1853.4278150107712,"low":1570.3405151315803,"high":2136.5151148899618,"step":1.0,"step_effect":1853.4278150107712,"importance":0.9263983853320559,"good":true,"action":"more"}','{"days":38,"t":7.315680642117571,"p_value":1.2706944619073911e-8,"columns_tried":1}','À vous de jouer : vous faites environ 1 900 pas de plus les jours où vous sortez marcher. Et si vous sortiez marcher aujourd’hui ?','65c69b7200.18 fr',0,'in its cool-down of 28 days from 2024-03-04');
INSERT INTO "insights" VALUES('ana','2024-03-08',3,'8267769d1aa28b6b08d4d581','steps','trigger',4.49999999999999955591e-01,'["walk"]','{"feature":"walk","value":false,"days_with":26,"off_track_with":13,"days_without":12,"off_track_without":0}','{"p_value":0.0019207193845681054,"needed":0.02}','Votre nombre de pas baisse plus souvent les jours sans sortie à pied : 13 fois sur 26, contre aucune sur 12 le reste du temps. Anticiper peut aider.','65c69b7200.18 fr',0,'the same pattern was told on 2024-03-04');
INSERT INTO "insights" VALUES('ana','2024-03-08',4,'d582c635dff381fd2ec7bca4','steps','best_condition',2.89015850740602209256e-01,'["walk"]','{"when":[{"feature":"weekday","values":[2,3]},{"feature":"walk","values":[true]}],"expected":10315.058,"usual":8631.275263157897,"per":"day"}','{"days_matching":5,"days":38,"t":3.15330964841067}','Le mercredi et le jeudi, les jours où vous sortez marcher, vous faites environ 10 000 pas par jour, contre 8 600 pas en moyenne. De quoi vous inspirer le reste du temps ?','65c69b7200.18 fr',0,'the same pattern was told on 2024-03-04');
INSERT INTO "insights" VALUES('kai','2024-03-08',0,'754d8a0b9a6af76728890536','steps','goal_progress',0.3,'[]','{"mode":"more","target":63521.49362872849,"so_far":36466.23,"days_left":3,"per_day":9018.421209576161,"expected_per_day":9100.454766424089,"chance":0.5418873054934973,"status":"on_track","start":"2024-03-04","end":"2024-03-10","actuals":[8087.27,8304.58,10467.26,9607.12],"average":9116.5575}','{"days_recorded":4,"days_gone":4}','You''re averaging 9.120 steps a day this week. Keep close to that to meet your goal, with 3 days to go.','65c69b7200.18 de',1,'the best of the day: matters 0.30, new 0.91, liked 1.66');
INSERT INTO "insights" VALUES('kai','2024-03-08',1,'4a0299ddcf2689f9cb1f002d','steps','what_if',5.64546515505922608113e-01,'["walk"]','{"feature":"walk","shape":"tag","value":null,"date":"2024-03-07","was":1.0,"instead":0.0,"effect":-2071.319204692976,"actual":9607.12,"good":false,"lever":true}','{"days":39,"t":8.690274239316693,"p_value":1.8201432071335142e-10,"columns_tried":1}','On days with a walk, you tend to take about 2.100 more steps. Yesterday was one of those days: good call.','65c69b7200.18 de',0,'the same pattern was told on 2024-03-04');
INSERT INTO "insights" VALUES('kai','2024-03-08',2,'d0d57a1042c46d2f15a658cf','steps','driver',6.88067140796566611982e-01,'["walk"]','{"feature":"walk","shape":"tag","value":null,"effect":2071.4435951933265,"low":1837.1009322735845,"high":2305.7862581130685,"step":1.0,"step_effect":2071.4435951933265,"importance":0.9403357039828328,"good":true,"action":"more"}','{"days":39,"t":8.690274239316693,"p_value":1.8201432071335142e-10,"columns_tried":1}','On days with a walk, you tend to take about 2.100 more steps. Could you fit in a walk today?','65c69b7200.18 de',0,'in its cool-down of 28 days from 2024-03-04');
INSERT INTO "insights" VALUES('kai','2024-03-08',3,'3a2ff37d628c775c16d40f8d','steps','trigger',5.05263157894736858466e-01,'["walk"]','{"feature":"walk","value":false,"days_with":19,"off_track_with":13,"days_without":20,"off_track_without":0}','{"p_value":3.3403815383793136e-6,"needed":0.02}','Your step count is more likely to run low on days without a walk: it did 13 times in 19, against none in 20 otherwise. A plan for next time may help.','65c69b7200.18 de',0,'the same pattern was told on 2024-03-04');
INSERT INTO "insights" VALUES('kai','2024-03-08',4,'088771d18ef6f0676749e300','steps','change',0.1,'[]','{"date":"2024-03-07","before":10467.26,"after":9607.12,"change":-860.1399999999994,"parts":[],"unexplained":-860.1399999999994,"unusual":false,"boundary":null,"good":false,"past_limit":false}','{"typical_unexplained":509.1310071465133}','Yesterday you took 9.610 steps, about 860 fewer steps than the day before. That''s within your usual ups and downs.','65c69b7200.18 de',0,'matters too little for a message');
INSERT INTO "insights" VALUES('ana','2024-03-11',0,'641497e295f7b415035b1929','steps','goal',1.0,'[]','{"mode":"more","baseline":61745.081059586984,"target":62759.692561728065,"chance":0.3999999849159426,"low":56140.454666086116,"high":67349.70745308786,"start":"2024-03-11","end":"2024-03-17","days":7,"per_day":8965.670365961152,"usual_per_day":8820.725865655284,"expected":[8902.725279032184,8775.588019233686,8968.286042253343,8864.921399782044,8592.523186727245,8827.25469367773,8813.782438880748],"limit":null}','{"policy":"adaptive","days":41}','En avant : 8 970 pas !','65c69b7200.18 fr',1,'the week''s goal');
INSERT INTO "insights" VALUES('ana','2024-03-11',1,'50f6ad8774279bd07f95c4a2','steps','goal_review',0.95,'[]','{"mode":"more","target":59938.77764225661,"baseline":59345.32439827387,"actual":62761.285848366344,"outcome":"met","past_limit":false,"start":"2024-03-04","days_recorded":6,"actuals":[8036.76,7526.54,null,10606.02,7765.08,10180.41,9500.89]}','{"days_recorded":6}','Bravo, vous avez tenu votre objectif de 8 560 pas par jour : vous avez fait 8 970 pas par jour la semaine dernière.','65c69b7200.18 fr',1,'closes a goal');
INSERT INTO "insights" VALUES('ana','2024-03-11',2,'273d5b04ac2919eaa834a952','steps','driver',6.86387405862819099944e-01,'["walk"]','{"feature":"walk","shape":"tag","value":null,"effect":1873.8955384520814,"low":1608.7833995342835,"high":2139.0076773698793,"step":1.0,"step_effect":1873.8955384520814,"importance":0.9319370293140955,"good":true,"action":"more"}','{"days":41,"t":7.930314448799618,"p_value":1.172881918795828e-9,"columns_tried":1}','À vous de jouer : vous faites environ 1 900 pas de plus les jours où vous sortez marcher. Et si vous sortiez marcher aujourd’hui ?','65c69b7200.18 fr',0,'in its cool-down of 28 days from 2024-03-04');
INSERT INTO "insights" VALUES('ana','2024-03-11',3,'9a87dc5007b81f41b15dce3b','steps','what_if',5.56454922261434115071e-01,'["walk"]','{"feature":"walk","shape":"tag","value":null,"date":"2024-03-10","was":1.0,"instead":0.0,"effect":-1845.7457688392813,"actual":9500.89,"good":false,"lever":true}','{"days":41,"t":7.930314448799618,"p_value":1.172881918795828e-9,"columns_tried":1}','Les jours où vous sortez marcher, vous faites environ 1 800 pas de plus. Hier en faisait partie : bien vu.','65c69b7200.18 fr',0,'the day''s allowance went to another insight: matters 0.56, new 0.54, liked 1.65');
INSERT INTO "insights" VALUES('ana','2024-03-11',4,'1a6a3bdf0ec12d4f7a8d0f41','steps','trigger',4.66666666666666674068e-01,'["walk"]','{"feature":"walk","value":false,"days_with":27,"off_track_with":15,"days_without":14,"off_track_without":0}','{"p_value":0.0002740538634078882,"needed":0.02}','À anticiper : les jours sans sortie à pied, votre nombre de pas a été bien en dessous de son niveau habituel 15 fois sur 27. Ce n’est pas arrivé le reste du temps.','65c69b7200.18 fr',0,'the day''s allowance went to another insight: matters 0.47, new 0.54, liked 1.65');
INSERT INTO "insights" VALUES('ana','2024-03-11',5,'f1235634b29b613a6382c495','steps','best_condition',2.78535193278022064067e-01,'["walk"]','{"when":[{"feature":"walk","values":[true]}],"expected":9906.020714285713,"usual":8669.14243902439,"per":"day"}','{"days_matching":14,"days":41,"t":13.493756935259908}','Les jours où vous sortez marcher, vous faites environ 9 900 pas par jour, contre 8 700 pas en moyenne. De quoi vous inspirer le reste du temps ?','65c69b7200.18 fr',0,'the day''s allowance went to another insight: matters 0.28, new 0.54, liked 1.65');
INSERT INTO "insights" VALUES('ana','2024-03-11',6,'f4691fe79b594fb725e5e83a','steps','change',0.1,'[]','{"date":"2024-03-10","before":10180.41,"after":9500.89,"change":-679.5200000000004,"parts":[],"unexplained":-679.5200000000004,"unusual":false,"boundary":null,"good":false,"past_limit":false}','{"typical_unexplained":537.2578214552454}','Votre nombre de pas a baissé hier : 9 500 pas, contre 10 200 pas la veille. Cela reste dans vos variations habituelles.','65c69b7200.18 fr',0,'matters too little for a message');
INSERT INTO "insights" VALUES('kai','2024-03-11',0,'552b7da50014c163c216c686','steps','goal',1.0,'[]','{"mode":"more","baseline":63920.1380646662,"target":64926.57829327386,"chance":0.3999999847699093,"low":58360.64908111708,"high":69479.62704821532,"start":"2024-03-11","end":"2024-03-17","days":7,"per_day":9275.225470467694,"usual_per_day":9131.448294952314,"expected":[9014.237742683585,9088.705700247981,9404.470190785327,9032.33182261229,9683.078710756465,8608.852480319762,9088.46141726078],"limit":null}','{"policy":"adaptive","days":42}','Aim for 9.280 steps a day this week, up from your usual 9.130 steps. A ten-minute stroll is a good start.','65c69b7200.18 de',1,'the week''s goal');
INSERT INTO "insights" VALUES('kai','2024-03-11',1,'2fd144f14fa482af58731c56','steps','goal_review',0.95,'[]','{"mode":"more","target":63521.49362872849,"baseline":62888.663211161744,"actual":64450.69,"outcome":"met","past_limit":false,"start":"2024-03-04","days_recorded":7,"actuals":[8087.27,8304.58,10467.26,9607.12,10052.82,7654.66,10276.98]}','{"days_recorded":7}','Goal met! Last week you took 9.210 steps a day, against a goal of 9.070 steps.','65c69b7200.18 de',1,'closes a goal');
INSERT INTO "insights" VALUES('kai','2024-03-11',2,'38712744d740b7772eb71417','steps','driver',6.88394996644922541051e-01,'["walk"]','{"feature":"walk","shape":"tag","value":null,"effect":2090.2900865008123,"low":1868.605302599118,"high":2311.9748704025064,"step":1.0,"step_effect":2090.2900865008123,"importance":0.9419749832246128,"good":true,"action":"more"}','{"days":42,"t":8.798209518276263,"p_value":6.771195827239024e-11,"columns_tried":1}','On days with a walk, you tend to take about 2.100 more steps. Could you fit in a walk today?','65c69b7200.18 de',0,'in its cool-down of 28 days from 2024-03-04');
INSERT INTO "insights" VALUES('kai','2024-03-11',3,'ea449d64307c223a883ab11a','steps','what_if',5.6534093436375609798e-01,'["walk"]','{"feature":"walk","shape":"tag","value":null,"date":"2024-03-10","was":1.0,"instead":0.0,"effect":-2090.409600084071,"actual":10276.98,"good":false,"lever":true}','{"days":42,"t":8.798209518276263,"p_value":6.771195827239024e-11,"columns_tried":1}','On days with a walk, you tend to take about 2.100 more steps. Yesterday was one of those days: good call.','65c69b7200.18 de',0,'the day''s allowance went to another insight: matters 0.57, new 0.54, liked 1.65');
INSERT INTO "insights" VALUES('kai','2024-03-11',4,'30bb431c6db23cb9c0582671','steps','trigger',0.51,'["walk"]','{"feature":"walk","value":false,"days_with":20,"off_track_with":14,"days_without":22,"off_track_without":0}','{"p_value":7.332544840344834e-7,"needed":0.02}','Your step count is more likely to run low on days without a walk: it did 14 times in 20, against none in 22 otherwise. A plan for next time may help.','65c69b7200.18 de',0,'the day''s allowance went to another insight: matters 0.51, new 0.54, liked 1.65');
INSERT INTO "insights" VALUES('kai','2024-03-11',5,'92b44f5ca74297c2c168eff5','steps','change',3.53750062979391821649e-01,'["walk"]','{"date":"2024-03-10","before":7654.66,"after":10276.98,"change":2622.3199999999997,"parts":[{"feature":"walk","amount":2090.409660873814}],"unexplained":531.9103391261856,"unusual":false,"boundary":{"feature":"walk","values":[true]},"good":true,"past_limit":false}','{"typical_unexplained":502.4521132326285}','Yesterday you took 10.300 steps, about 2.600 more steps than the day before. Most of that goes with a difference in walking.','65c69b7200.18 de',0,'the day''s allowance went to another insight: matters 0.35, new 0.54, liked 1.65');
INSERT INTO "insights" VALUES('ana','2024-03-13',0,'1384456fc1062cb07adabc37','steps','what_if',5.56717689694220085883e-01,'["walk"]','{"feature":"walk","shape":"tag","value":null,"date":"2024-03-12","was":0.0,"instead":1.0,"effect":1845.1355026928197,"actual":7739.04,"good":true,"lever":true}','{"days":43,"t":7.970428731780428,"p_value":7.287119461707843e-10,"columns_tried":1}','Les jours où vous sortez marcher, vous faites environ 1 800 pas de plus. Hier n’en faisait pas partie. Et si vous sortiez marcher aujourd’hui ?','65c69b7200.18 fr',1,'the best of the day: matters 0.56, new 0.50, liked 1.96');
INSERT INTO "insights" VALUES('ana','2024-03-13',1,'72aec181f9a0440084f358ba','steps','driver',6.84055174149950651063e-01,'["walk"]','{"feature":"walk","shape":"tag","value":null,"effect":1860.7355803637765,"low":1599.937117343979,"high":2121.534043383574,"step":1.0,"step_effect":1860.7355803637765,"importance":0.9202758707497534,"good":true,"action":"more"}','{"days":43,"t":7.970428731780428,"p_value":7.287119461707843e-10,"columns_tried":1}','Les jours où vous sortez marcher, vous faites environ 1 900 pas de plus. Et si vous sortiez marcher aujourd’hui ?','65c69b7200.18 fr',0,'in its cool-down of 28 days from 2024-03-04');
INSERT INTO "insights" VALUES('ana','2024-03-13',2,'1a7962a4b54a681535fd58fc','steps','goal_progress',0.5,'[]','{"mode":"more","target":62759.692561728065,"so_far":16297.470000000001,"days_left":5,"per_day":9292.444512345613,"expected_per_day":8659.360880387063,"chance":0.16163546894660452,"status":"behind","start":"2024-03-11","end":"2024-03-17","actuals":[8558.43,7739.04],"average":8148.735000000001}','{"days_recorded":2,"days_gone":2}','L’objectif de la semaine reste à portée : visez 9 290 pas par jour pendant encore 5 jours. Un petit trajet à pied, peut-être ?','65c69b7200.18 fr',0,'the day''s allowance went to another insight: matters 0.50, new 0.65, liked 1.56');
INSERT INTO "insights" VALUES('ana','2024-03-13',3,'9f3f1a6b6ff8bad7d62ed71d','steps','trigger',4.55172413793103469714e-01,'["walk"]','{"feature":"walk","value":false,"days_with":29,"off_track_with":15,"days_without":14,"off_track_without":0}','{"p_value":0.0005118286822859307,"needed":0.02}','Votre nombre de pas baisse plus souvent les jours sans sortie à pied : 15 fois sur 29, contre aucune sur 14 le reste du temps. Anticiper peut aider.','65c69b7200.18 fr',0,'the same pattern was told on 2024-03-13');
INSERT INTO "insights" VALUES('ana','2024-03-13',4,'e898f589aa23ba21849f5956','steps','best_condition',2.79175069939056719192e-01,'["walk"]','{"when":[{"feature":"walk","values":[true]}],"expected":9906.020714285713,"usual":8644.937441860466,"per":"day"}','{"days_matching":14,"days":43,"t":13.485038800999234}','Les jours où vous sortez marcher, vous faites environ 9 900 pas par jour, contre 8 600 pas en moyenne. De quoi vous inspirer le reste du temps ?','65c69b7200.18 fr',0,'the same pattern was told on 2024-03-13');
INSERT INTO "insights" VALUES('ana','2024-03-13',5,'6918bbeaaea80ff34dbf1c33','steps','change',0.1,'[]','{"date":"2024-03-12","before":8558.43,"after":7739.04,"change":-819.3900000000003,"parts":[],"unexplained":-819.3900000000003,"unusual":false,"boundary":null,"good":false,"past_limit":false}','{"typical_unexplained":542.1718221612107}','Hier, vous avez fait 7 740 pas, environ 820 pas de moins que la veille. Cela reste dans vos variations habituelles.','65c69b7200.18 fr',0,'matters too little for a message');
INSERT INTO "insights" VALUES('kai','2024-03-13',0,'4e51b41e6ce6d3cb3b14120e','steps','what_if',5.66068581696618555731e-01,'["walk"]','{"feature":"walk","shape":"tag","value":null,"date":"2024-03-12","was":0.0,"instead":1.0,"effect":2091.1158894899895,"actual":8314.65,"good":true,"lever":true}','{"days":44,"t":8.832124609774127,"p_value":3.9906178710294775e-11,"columns_tried":1}','On days with a walk, you tend to take about 2.100 more steps. Yesterday wasn''t one of those days. Could you fit in a walk today?','65c69b7200.18 de',1,'the best of the day: matters 0.57, new 0.50, liked 1.40');
INSERT INTO "insights" VALUES('kai','2024-03-13',1,'56cd3b5f954adeffaf3a5200','steps','driver',6.8869518020854048057e-01,'["walk"]','{"feature":"walk","shape":"tag","value":null,"effect":2090.7613525018096,"low":1870.850943280698,"high":2310.671761722921,"step":1.0,"step_effect":2090.7613525018096,"importance":0.9434759010427025,"good":true,"action":"more"}','{"days":44,"t":8.832124609774127,"p_value":3.9906178710294775e-11,"columns_tried":1}','On days with a walk, you tend to take about 2.100 more steps. Could you fit in a walk today?','65c69b7200.18 de',0,'in its cool-down of 28 days from 2024-03-04');
INSERT INTO "insights" VALUES('kai','2024-03-13',2,'d005f9e783c510ac75a0b495','steps','trigger',5.04545454545454519212e-01,'["walk"]','{"feature":"walk","value":false,"days_with":22,"off_track_with":15,"days_without":22,"off_track_without":0}','{"p_value":7.41780698965117e-7,"needed":0.02}','One to plan for: on days without a walk, your step count was well below its usual level 15 times out of 22. That didn''t happen otherwise.','65c69b7200.18 de',0,'the same pattern was told on 2024-03-13');
INSERT INTO "insights" VALUES('kai','2024-03-13',3,'a3ae21aeed7ffd29962e6930','steps','change',0.1,'[]','{"date":"2024-03-12","before":7443.33,"after":8314.65,"change":871.3199999999997,"parts":[],"unexplained":871.3199999999997,"unusual":false,"boundary":null,"good":true,"past_limit":false}','{"typical_unexplained":505.7607477265505}','Your step count rose to 8.310 steps yesterday, from 7.440 steps the day before. That''s within your usual ups and downs.','65c69b7200.18 de',0,'matters too little for a message');
INSERT INTO "insights" VALUES('kai','2024-03-13',4,'04f0ca879cfb2018765b5ba5','steps','goal_progress',0.05,'[]','{"mode":"more","target":64926.57829327386,"so_far":15757.98,"days_left":5,"per_day":9833.71965865477,"expected_per_day":9022.332621832273,"chance":0.11606492467740548,"status":"out_of_reach","start":"2024-03-11","end":"2024-03-17","actuals":[7443.33,8314.65],"average":7878.99}','{"days_recorded":2,"days_gone":2}','You''re averaging 7.880 steps a day this week. There''s no need to chase the goal now: next week is a fresh start.','65c69b7200.18 de',0,'matters too little for a message');
INSERT INTO "insights" VALUES('lea','2024-03-13',0,'b4706ffb87cd8cd21e374186','steps','goal',1.0,'[]','{"mode":"more","baseline":62183.261082973084,"target":62805.09369380282,"chance":0.4343171135967334,"low":56911.12628732149,"high":67455.39587862468,"start":"2024-03-13","end":"2024-03-17","days":5,"per_day":8972.15624197183,"usual_per_day":8883.323011853297,"expected":[8983.875996868557,8623.512443731504,8778.889088860213,9449.639124765958,8967.675096163026,8744.256110169425,8635.413222414407],"limit":null}','{"policy":"adaptive","days":44}','Your goal until the week is out: 8.970 steps a day. That''s just above your usual level. Could one short trip be on foot?','65c69b7200.18 de',1,'the week''s goal');
INSERT INTO "insights" VALUES('lea','2024-03-13',1,'c42a6ac5d27c23e74f29cb71','steps','driver',6.77541256835616167997e-01,'["walk"]','{"feature":"walk","shape":"tag","value":null,"effect":1878.7070723252837,"low":1622.9500463801862,"high":2134.4640982703813,"step":1.0,"step_effect":1878.7070723252837,"importance":0.8877062841780808,"good":true,"action":"more"}','{"days":44,"t":7.325393335488254,"p_value":4.995853831564485e-9,"columns_tried":1}','On days with a walk, you tend to take about 1.900 more steps. Could you fit in a walk today?','65c69b7200.18 de',1,'the best of the day: matters 0.68, new 1.00, liked 1.95');
INSERT INTO "insights" VALUES('lea','2024-03-13',2,'0df57de0e72b618c869de08e','steps','what_if',5.6129928898875613985e-01,'["walk"]','{"feature":"walk","shape":"tag","value":null,"date":"2024-03-12","was":0.0,"instead":1.0,"effect":1893.3181746768687,"actual":8106.79,"good":true,"lever":true}','{"days":44,"t":7.325393335488254,"p_value":4.995853831564485e-9,"columns_tried":1}','You tend to take about 1.900 more steps on days with a walk, unlike yesterday. Could you fit in a walk today?','65c69b7200.18 de',0,'the same pattern was told on 2024-03-13');
INSERT INTO "insights" VALUES('lea','2024-03-13',3,'abbbe77cc38b54af34016b3b','steps','trigger',4.45161290322580671663e-01,'["walk"]','{"feature":"walk","value":false,"days_with":31,"off_track_with":15,"days_without":13,"off_track_without":0}','{"p_value":0.001307198822088215,"needed":0.02}','One to plan for: on days without a walk, your step count was well below its usual level 15 times out of 31. That didn''t happen otherwise.','65c69b7200.18 de',0,'the same pattern was told on 2024-03-13');
INSERT INTO "insights" VALUES('lea','2024-03-13',4,'8cbae557274e90c5b6774ac2','steps','change',3.44178966669813624079e-01,'["walk"]','{"date":"2024-03-12","before":10184.53,"after":8106.79,"change":-2077.7400000000007,"parts":[{"feature":"walk","amount":-1888.0643176782037}],"unexplained":-189.675682321797,"unusual":false,"boundary":{"feature":"walk","values":[false]},"good":false,"past_limit":false}','{"typical_unexplained":447.83589319025776}','Yesterday you took 8.110 steps, about 2.100 fewer steps than the day before. That goes with a difference in walking.','65c69b7200.18 de',0,'the same pattern was told on 2024-03-13');
INSERT INTO "insights" VALUES('lea','2024-03-13',5,'0c9a28892f1f44131a7efe1f','steps','outlook',3.38851288048071741521e-01,'[]','{"hardest":"2024-03-14","easiest":"2024-03-16","hours":[],"hardest_expected":8623.512443731504,"easiest_expected":9449.639124765958,"expected":[8983.875996868557,8623.512443731504,8778.889088860213,9449.639124765958,8967.675096163026,8744.256110169425,8635.413222414407]}','{"chance_that_it_holds":0.7329633198336125}','Plan ahead for tomorrow: we expect about 8.600 steps, against 9.400 steps on Samstag.','65c69b7200.18 de',0,'the day''s allowance went to another insight: matters 0.34, new 1.00, liked 1.70');
INSERT INTO "insights" VALUES('lea','2024-03-13',6,'b2038a72c45a7ae483119867','steps','worst_condition',2.97725596973997919114e-01,'["walk"]','{"when":[{"feature":"weekday","values":[0,1,2,3]},{"feature":"walk","values":[false]}],"expected":7753.802105263159,"usual":8505.52681818182,"per":"day"}','{"days_matching":19,"days":44,"t":3.742847541895748}','You tend to take the fewest steps from Montag to Donnerstag without a walk: about 7.800 steps a day, against your average of 8.500 steps. One to keep in mind.','65c69b7200.18 de',0,'the same pattern was told on 2024-03-13');
INSERT INTO "insights" VALUES('lea','2024-03-13',7,'7892cc271c21332abf3d37bb','steps','best_condition',2.82651116149829462198e-01,'["walk"]','{"when":[{"feature":"walk","values":[true]}],"expected":9894.10153846154,"usual":8505.52681818182,"per":"day"}','{"days_matching":13,"days":44,"t":15.72384804053476}','On days with a walk, you tend to take about 9.900 steps a day, against your average of 8.500 steps. Anything you could carry over?','65c69b7200.18 de',0,'the same pattern was told on 2024-03-13');
CREATE TABLE keys (
	id TEXT NOT NULL, 
	digest VARCHAR NOT NULL, 
	scope VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	revoked_at DATETIME, 
	PRIMARY KEY (id), 
	UNIQUE (digest)
);
INSERT INTO "keys" VALUES('fd6f8436','903f7ef1320ae3a7eb0b4744bf59b720ad5746f21c2e1f6cc19693818dbdc236','backend','','2027-01-02 13:58:25.522532',NULL);
INSERT INTO "keys" VALUES('b80a8e05','29e83aea4ee80a8f4766a49e3181913bae3400af19e96dc51d2da13a1136730c','operator','','2027-01-02 13:58:25.545432',NULL);
INSERT INTO "keys" VALUES('27152f22','ec13b68431b36181eb714ade95978d61e77a4e91b085b719d8e9e60a65d0c3e7','writer','','2027-01-02 13:58:25.546810',NULL);
CREATE TABLE messages (
	seq INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	id TEXT NOT NULL, 
	user_id TEXT NOT NULL, 
	date DATE NOT NULL, 
	slot VARCHAR NOT NULL, 
	topic VARCHAR NOT NULL, 
	kind VARCHAR NOT NULL, 
	subject VARCHAR NOT NULL, 
	insight_id VARCHAR NOT NULL, 
	features JSON NOT NULL, 
	facts JSON NOT NULL, 
	message VARCHAR NOT NULL, 
	locale VARCHAR NOT NULL, 
	wording VARCHAR NOT NULL, 
	reason VARCHAR NOT NULL, 
	status VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	send_after DATETIME NOT NULL, 
	expires_at DATETIME NOT NULL, 
	sent_at DATETIME, 
	FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE, 
	UNIQUE (id), 
	CONSTRAINT messages_one_a_slot UNIQUE (user_id, date, slot)
);
INSERT INTO "messages" VALUES(1,'5f2728c265cf18945495c488','ana','2024-03-04','goal steps','steps','goal','2024-03-04','69aece060a018e5c0663f702','[]','{"mode":"more","baseline":59345.32439827387,"target":59938.77764225661,"chance":0.43841551043278126,"low":53975.012902474606,"high":64715.63589407314,"start":"2024-03-04","end":"2024-03-10","days":7,"per_day":8562.682520322373,"usual_per_day":8477.903485467696,"expected":[8436.77557722749,8462.548554005938,8657.591355495992,8502.11659710938,8386.23677410269,8437.26346302675,8462.792077305632],"limit":null}','En avant : 8 560 pas !','fr','fr/goal#main','the week''s goal','queued','2024-03-04 00:00:00.000000','2024-03-04 07:00:00.000000','2024-03-04 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(2,'822c7764af19521227fcc788','ana','2024-03-04','daily 1','steps','driver','walk','cae5feee9c4645e38d242000','["walk"]','{"feature":"walk","shape":"tag","value":null,"effect":1769.6525012622587,"low":1479.8263015618516,"high":2059.4787009626657,"step":1.0,"step_effect":1769.6525012622587,"importance":0.9528845751229515,"good":true,"action":"more"}','Les jours où vous sortez marcher, vous faites environ 1 800 pas de plus. Et si vous sortiez marcher aujourd’hui ?','fr','fr/driver#best-lever','the best of the day: matters 0.69, new 1.00, liked 1.70','queued','2024-03-04 00:00:00.000000','2024-03-04 07:00:00.000000','2024-03-04 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(3,'c7c10253055344c50666d92f','kai','2024-03-04','goal steps','steps','goal','2024-03-04','b5ffc07d3e2029763348bee1','[]','{"mode":"more","baseline":62888.663211161744,"target":63521.49362872849,"chance":0.43999998033359566,"low":57009.19534815528,"high":68768.13107416821,"start":"2024-03-04","end":"2024-03-10","days":7,"per_day":9074.499089818355,"usual_per_day":8984.094744451677,"expected":[8836.06684202508,8982.693772055143,9158.980448284121,8906.119335237825,9469.761462755436,8643.34540537552,8891.695945428619],"limit":null}','Your goal this week: 9.070 steps a day. That''s just above your usual level. Try taking a call on your feet.','de','de/goal#goal-daily','the week''s goal','queued','2024-03-04 00:00:00.000000','2024-03-04 07:00:00.000000','2024-03-04 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(4,'4ab1b2e303c02fa785ffbb9f','kai','2024-03-04','daily 1','steps','driver','walk','42350072c9a15754c02ee92f','["walk"]','{"feature":"walk","shape":"tag","value":null,"effect":2112.439850653056,"low":1865.0397292717,"high":2359.8399720344123,"step":1.0,"step_effect":2112.439850653056,"importance":0.9397205898022769,"good":true,"action":"more"}','This one''s in your hands: you tend to take about 2.100 more steps on days with a walk. Could you fit in a walk today?','de','de/driver#in-your-hands','the best of the day: matters 0.69, new 1.00, liked 1.70','queued','2024-03-04 00:00:00.000000','2024-03-04 07:00:00.000000','2024-03-04 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(5,'3debd49035b331289d8c167f','ana','2024-03-08','daily 1','steps','goal_progress','2024-03-04:on_track','016d14f5ba299391a700e820','[]','{"mode":"more","target":59938.77764225661,"so_far":26169.32,"days_left":3,"per_day":8402.25837397808,"expected_per_day":8670.593602814313,"chance":0.6426168969475714,"status":"on_track","start":"2024-03-04","end":"2024-03-10","actuals":[8036.76,7526.54,null,10606.02],"average":8723.106666666667}','À 3 jours de la fin, votre objectif est à portée si vous gardez votre rythme : 8 720 pas par jour.','fr','fr/goal_progress#stay-the-course','the best of the day: matters 0.30, new 0.91, liked 1.66','queued','2024-03-04 00:00:00.000000','2024-03-08 07:00:00.000000','2024-03-08 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(6,'96c9f2627da6001265c9f3f8','kai','2024-03-08','daily 1','steps','goal_progress','2024-03-04:on_track','754d8a0b9a6af76728890536','[]','{"mode":"more","target":63521.49362872849,"so_far":36466.23,"days_left":3,"per_day":9018.421209576161,"expected_per_day":9100.454766424089,"chance":0.5418873054934973,"status":"on_track","start":"2024-03-04","end":"2024-03-10","actuals":[8087.27,8304.58,10467.26,9607.12],"average":9116.5575}','You''re averaging 9.120 steps a day this week. Keep close to that to meet your goal, with 3 days to go.','de','de/goal_progress#keep-pace','the best of the day: matters 0.30, new 0.91, liked 1.66','queued','2024-03-04 00:00:00.000000','2024-03-08 07:00:00.000000','2024-03-08 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(7,'6f45877ac1c15c2617fbd741','ana','2024-03-11','daily 1','steps','goal_review','2024-03-04','50f6ad8774279bd07f95c4a2','[]','{"mode":"more","target":59938.77764225661,"baseline":59345.32439827387,"actual":62761.285848366344,"outcome":"met","past_limit":false,"start":"2024-03-04","days_recorded":6,"actuals":[8036.76,7526.54,null,10606.02,7765.08,10180.41,9500.89]}','Bravo, vous avez tenu votre objectif de 8 560 pas par jour : vous avez fait 8 970 pas par jour la semaine dernière.','fr','fr/goal_review#well-done','closes a goal','queued','2024-03-04 00:00:00.000000','2024-03-11 07:00:00.000000','2024-03-11 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(8,'64deeb2670b401a734786469','ana','2024-03-11','goal steps','steps','goal','2024-03-11','641497e295f7b415035b1929','[]','{"mode":"more","baseline":61745.081059586984,"target":62759.692561728065,"chance":0.3999999849159426,"low":56140.454666086116,"high":67349.70745308786,"start":"2024-03-11","end":"2024-03-17","days":7,"per_day":8965.670365961152,"usual_per_day":8820.725865655284,"expected":[8902.725279032184,8775.588019233686,8968.286042253343,8864.921399782044,8592.523186727245,8827.25469367773,8813.782438880748],"limit":null}','En avant : 8 970 pas !','fr','fr/goal#main','the week''s goal','queued','2024-03-04 00:00:00.000000','2024-03-11 07:00:00.000000','2024-03-11 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(9,'91bd72517924b5e31e4df4ad','kai','2024-03-11','daily 1','steps','goal_review','2024-03-04','2fd144f14fa482af58731c56','[]','{"mode":"more","target":63521.49362872849,"baseline":62888.663211161744,"actual":64450.69,"outcome":"met","past_limit":false,"start":"2024-03-04","days_recorded":7,"actuals":[8087.27,8304.58,10467.26,9607.12,10052.82,7654.66,10276.98]}','Goal met! Last week you took 9.210 steps a day, against a goal of 9.070 steps.','de','de/goal_review#met','closes a goal','queued','2024-03-04 00:00:00.000000','2024-03-11 07:00:00.000000','2024-03-11 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(10,'ac98a1de9b70ac9326e08c5a','kai','2024-03-11','goal steps','steps','goal','2024-03-11','552b7da50014c163c216c686','[]','{"mode":"more","baseline":63920.1380646662,"target":64926.57829327386,"chance":0.3999999847699093,"low":58360.64908111708,"high":69479.62704821532,"start":"2024-03-11","end":"2024-03-17","days":7,"per_day":9275.225470467694,"usual_per_day":9131.448294952314,"expected":[9014.237742683585,9088.705700247981,9404.470190785327,9032.33182261229,9683.078710756465,8608.852480319762,9088.46141726078],"limit":null}','Aim for 9.280 steps a day this week, up from your usual 9.130 steps. A ten-minute stroll is a good start.','de','de/goal#aim-daily','the week''s goal','queued','2024-03-04 00:00:00.000000','2024-03-11 07:00:00.000000','2024-03-11 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(11,'0bcbe18affa3a99241900158','ana','2024-03-13','daily 1','steps','what_if','walk','1384456fc1062cb07adabc37','["walk"]','{"feature":"walk","shape":"tag","value":null,"date":"2024-03-12","was":0.0,"instead":1.0,"effect":1845.1355026928197,"actual":7739.04,"good":true,"lever":true}','Les jours où vous sortez marcher, vous faites environ 1 800 pas de plus. Hier n’en faisait pas partie. Et si vous sortiez marcher aujourd’hui ?','fr','fr/what_if#next-time','the best of the day: matters 0.56, new 0.50, liked 1.96','queued','2024-03-13 08:00:00.000000','2024-03-13 08:00:00.000000','2024-03-13 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(12,'d2608379358553eefb519567','kai','2024-03-13','daily 1','steps','what_if','walk','4e51b41e6ce6d3cb3b14120e','["walk"]','{"feature":"walk","shape":"tag","value":null,"date":"2024-03-12","was":0.0,"instead":1.0,"effect":2091.1158894899895,"actual":8314.65,"good":true,"lever":true}','On days with a walk, you tend to take about 2.100 more steps. Yesterday wasn''t one of those days. Could you fit in a walk today?','de','de/what_if#next-time','the best of the day: matters 0.57, new 0.50, liked 1.40','queued','2024-03-13 08:00:00.000000','2024-03-13 08:00:00.000000','2024-03-13 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(13,'8feb015ef3e561f8af375d28','lea','2024-03-13','goal steps','steps','goal','2024-03-13','b4706ffb87cd8cd21e374186','[]','{"mode":"more","baseline":62183.261082973084,"target":62805.09369380282,"chance":0.4343171135967334,"low":56911.12628732149,"high":67455.39587862468,"start":"2024-03-13","end":"2024-03-17","days":5,"per_day":8972.15624197183,"usual_per_day":8883.323011853297,"expected":[8983.875996868557,8623.512443731504,8778.889088860213,9449.639124765958,8967.675096163026,8744.256110169425,8635.413222414407],"limit":null}','Your goal until the week is out: 8.970 steps a day. That''s just above your usual level. Could one short trip be on foot?','de','de/goal#goal-daily','the week''s goal','queued','2024-03-13 08:00:00.000000','2024-03-13 08:00:00.000000','2024-03-13 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(14,'f271abecb04652c27663b5b4','lea','2024-03-13','daily 1','steps','driver','walk','c42a6ac5d27c23e74f29cb71','["walk"]','{"feature":"walk","shape":"tag","value":null,"effect":1878.7070723252837,"low":1622.9500463801862,"high":2134.4640982703813,"step":1.0,"step_effect":1878.7070723252837,"importance":0.8877062841780808,"good":true,"action":"more"}','On days with a walk, you tend to take about 1.900 more steps. Could you fit in a walk today?','de','de/driver#best-lever','the best of the day: matters 0.68, new 1.00, liked 1.95','queued','2024-03-13 08:00:00.000000','2024-03-13 08:00:00.000000','2024-03-13 20:00:00.000000',NULL);
CREATE TABLE observations (
	user_id TEXT NOT NULL, 
	topic TEXT NOT NULL, 
	start BIGINT NOT NULL, 
	source TEXT NOT NULL, 
	grain INTEGER NOT NULL, 
	"end" BIGINT, 
	value FLOAT, 
	final BOOLEAN NOT NULL, 
	timezone VARCHAR NOT NULL, 
	context JSON, 
	PRIMARY KEY (user_id, topic, start, source, grain)
)
 WITHOUT ROWID

;
INSERT INTO "observations" VALUES('ana','steps',1706486400000000,'',1,1706572800000000,9898.84,1,'UTC','{"walk":true}');
INSERT INTO "observations" VALUES('ana','steps',1706572800000000,'',1,1706659200000000,7867.13,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('ana','steps',1706659200000000,'',1,1706745600000000,10529.49,1,'UTC','{"walk":true}');
INSERT INTO "observations" VALUES('ana','steps',1706745600000000,'',1,1706832000000000,10438.28,1,'UTC','{"walk":true}');
INSERT INTO "observations" VALUES('ana','steps',1706832000000000,'',1,1706918400000000,7962.58,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('ana','steps',1706918400000000,'',1,1707004800000000,8519.53,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('ana','steps',1707004800000000,'',1,1707091200000000,7910.6,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('ana','steps',1707091200000000,'',1,1707177600000000,7938.12,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('ana','steps',1707177600000000,'',1,1707264000000000,10041.62,1,'UTC','{"walk":true}');
INSERT INTO "observations" VALUES('ana','steps',1707264000000000,'',1,1707350400000000,8354.48,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('ana','steps',1707350400000000,'',1,1707436800000000,8117.34,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('ana','steps',1707436800000000,'',1,1707523200000000,8585.83,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('ana','steps',1707523200000000,'',1,1707609600000000,9553.88,1,'UTC','{"walk":true}');
INSERT INTO "observations" VALUES('ana','steps',1707609600000000,'',1,1707696000000000,9384.84,1,'UTC','{"walk":true}');
INSERT INTO "observations" VALUES('ana','steps',1707696000000000,'',1,1707782400000000,8545.58,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('ana','steps',1707782400000000,'',1,1707868800000000,7720.34,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('ana','steps',1707868800000000,'',1,1707955200000000,9504.77,1,'UTC','{"walk":true}');
INSERT INTO "observations" VALUES('ana','steps',1707955200000000,'',1,1708041600000000,7630.3,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('ana','steps',1708041600000000,'',1,1708128000000000,7395.47,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('ana','steps',1708128000000000,'',1,1708214400000000,8572.26,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('ana','steps',1708214400000000,'',1,1708300800000000,9495.43,1,'UTC','{"walk":true}');
INSERT INTO "observations" VALUES('ana','steps',1708300800000000,'',1,1708387200000000,7968.11,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('ana','steps',1708387200000000,'',1,1708473600000000,8384.62,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('ana','steps',1708473600000000,'',1,1708560000000000,7791.79,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('ana','steps',1708560000000000,'',1,1708646400000000,8278.73,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('ana','steps',1708646400000000,'',1,1708732800000000,8433.52,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('ana','steps',1708732800000000,'',1,1708819200000000,8001.21,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('ana','steps',1708819200000000,'',1,1708905600000000,7813.74,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('ana','steps',1708905600000000,'',1,1708992000000000,9637.0,1,'UTC','{"walk":true}');
INSERT INTO "observations" VALUES('ana','steps',1708992000000000,'',1,1709078400000000,9416.09,1,'UTC','{"walk":true}');
INSERT INTO "observations" VALUES('ana','steps',1709078400000000,'',1,1709164800000000,10496.73,1,'UTC','{"walk":true}');
INSERT INTO "observations" VALUES('ana','steps',1709164800000000,'',1,1709251200000000,8514.41,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('ana','steps',1709251200000000,'',1,1709337600000000,7803.45,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('ana','steps',1709337600000000,'',1,1709424000000000,7381.63,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('ana','steps',1709424000000000,'',1,1709510400000000,7931.4,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('ana','steps',1709510400000000,'',1,1709596800000000,8036.76,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('ana','steps',1709596800000000,'',1,1709683200000000,7526.54,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('ana','steps',1709683200000000,'',1,1709769600000000,10210.16,1,'UTC','{"walk":true}');
INSERT INTO "observations" VALUES('ana','steps',1709769600000000,'',1,1709856000000000,10606.02,1,'UTC','{"walk":true}');
INSERT INTO "observations" VALUES('ana','steps',1709856000000000,'',1,1709942400000000,7765.08,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('ana','steps',1709942400000000,'',1,1710028800000000,10180.41,1,'UTC','{"walk":true}');
INSERT INTO "observations" VALUES('ana','steps',1710028800000000,'',1,1710115200000000,9500.89,1,'UTC','{"walk":true}');
INSERT INTO "observations" VALUES('ana','steps',1710115200000000,'',1,1710201600000000,8558.43,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('ana','steps',1710201600000000,'',1,1710288000000000,7739.04,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('kai','steps',1706486400000000,'',1,1706572800000000,7852.33,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('kai','steps',1706572800000000,'',1,1706659200000000,10212.2,1,'UTC','{"walk":true}');
INSERT INTO "observations" VALUES('kai','steps',1706659200000000,'',1,1706745600000000,7451.42,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('kai','steps',1706745600000000,'',1,1706832000000000,10088.35,1,'UTC','{"walk":true}');
INSERT INTO "observations" VALUES('kai','steps',1706832000000000,'',1,1706918400000000,10078.26,1,'UTC','{"walk":true}');
INSERT INTO "observations" VALUES('kai','steps',1706918400000000,'',1,1707004800000000,7879.26,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('kai','steps',1707004800000000,'',1,1707091200000000,9912.91,1,'UTC','{"walk":true}');
INSERT INTO "observations" VALUES('kai','steps',1707091200000000,'',1,1707177600000000,8365.7,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('kai','steps',1707177600000000,'',1,1707264000000000,9487.23,1,'UTC','{"walk":true}');
INSERT INTO "observations" VALUES('kai','steps',1707264000000000,'',1,1707350400000000,10467.64,1,'UTC','{"walk":true}');
INSERT INTO "observations" VALUES('kai','steps',1707350400000000,'',1,1707436800000000,7428.39,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('kai','steps',1707436800000000,'',1,1707523200000000,10560.38,1,'UTC','{"walk":true}');
INSERT INTO "observations" VALUES('kai','steps',1707523200000000,'',1,1707609600000000,8443.88,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('kai','steps',1707609600000000,'',1,1707696000000000,8505.41,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('kai','steps',1707696000000000,'',1,1707782400000000,8003.38,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('kai','steps',1707782400000000,'',1,1707868800000000,7729.63,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('kai','steps',1707868800000000,'',1,1707955200000000,10469.2,1,'UTC','{"walk":true}');
INSERT INTO "observations" VALUES('kai','steps',1707955200000000,'',1,1708041600000000,8117.79,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('kai','steps',1708041600000000,'',1,1708128000000000,9636.87,1,'UTC','{"walk":true}');
INSERT INTO "observations" VALUES('kai','steps',1708128000000000,'',1,1708214400000000,7815.27,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('kai','steps',1708214400000000,'',1,1708300800000000,10502.45,1,'UTC','{"walk":true}');
INSERT INTO "observations" VALUES('kai','steps',1708300800000000,'',1,1708387200000000,9650.34,1,'UTC','{"walk":true}');
INSERT INTO "observations" VALUES('kai','steps',1708387200000000,'',1,1708473600000000,7368.59,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('kai','steps',1708473600000000,'',1,1708560000000000,8338.43,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('kai','steps',1708560000000000,'',1,1708646400000000,9738.08,1,'UTC','{"walk":true}');
INSERT INTO "observations" VALUES('kai','steps',1708646400000000,'',1,1708732800000000,10365.64,1,'UTC','{"walk":true}');
INSERT INTO "observations" VALUES('kai','steps',1708732800000000,'',1,1708819200000000,9889.91,1,'UTC','{"walk":true}');
INSERT INTO "observations" VALUES('kai','steps',1708819200000000,'',1,1708905600000000,8351.06,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('kai','steps',1708905600000000,'',1,1708992000000000,9480.15,1,'UTC','{"walk":true}');
INSERT INTO "observations" VALUES('kai','steps',1708992000000000,'',1,1709078400000000,9841.31,1,'UTC','{"walk":true}');
INSERT INTO "observations" VALUES('kai','steps',1709078400000000,'',1,1709164800000000,10078.31,1,'UTC','{"walk":true}');
INSERT INTO "observations" VALUES('kai','steps',1709164800000000,'',1,1709251200000000,7904.37,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('kai','steps',1709251200000000,'',1,1709337600000000,10404.07,1,'UTC','{"walk":true}');
INSERT INTO "observations" VALUES('kai','steps',1709337600000000,'',1,1709424000000000,7839.69,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('kai','steps',1709424000000000,'',1,1709510400000000,7890.04,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('kai','steps',1709510400000000,'',1,1709596800000000,8087.27,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('kai','steps',1709596800000000,'',1,1709683200000000,8304.58,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('kai','steps',1709683200000000,'',1,1709769600000000,10467.26,1,'UTC','{"walk":true}');
INSERT INTO "observations" VALUES('kai','steps',1709769600000000,'',1,1709856000000000,9607.12,1,'UTC','{"walk":true}');
INSERT INTO "observations" VALUES('kai','steps',1709856000000000,'',1,1709942400000000,10052.82,1,'UTC','{"walk":true}');
INSERT INTO "observations" VALUES('kai','steps',1709942400000000,'',1,1710028800000000,7654.66,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('kai','steps',1710028800000000,'',1,1710115200000000,10276.98,1,'UTC','{"walk":true}');
INSERT INTO "observations" VALUES('kai','steps',1710115200000000,'',1,1710201600000000,7443.33,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('kai','steps',1710201600000000,'',1,1710288000000000,8314.65,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('lea','steps',1706486400000000,'',1,1706572800000000,7636.81,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('lea','steps',1706572800000000,'',1,1706659200000000,7524.79,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('lea','steps',1706659200000000,'',1,1706745600000000,7442.7,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('lea','steps',1706745600000000,'',1,1706832000000000,9360.2,1,'UTC','{"walk":true}');
INSERT INTO "observations" VALUES('lea','steps',1706832000000000,'',1,1706918400000000,7723.63,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('lea','steps',1706918400000000,'',1,1707004800000000,10585.3,1,'UTC','{"walk":true}');
INSERT INTO "observations" VALUES('lea','steps',1707004800000000,'',1,1707091200000000,8456.6,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('lea','steps',1707091200000000,'',1,1707177600000000,7596.71,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('lea','steps',1707177600000000,'',1,1707264000000000,7418.63,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('lea','steps',1707264000000000,'',1,1707350400000000,7914.35,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('lea','steps',1707350400000000,'',1,1707436800000000,7514.2,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('lea','steps',1707436800000000,'',1,1707523200000000,8050.16,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('lea','steps',1707523200000000,'',1,1707609600000000,9491.11,1,'UTC','{"walk":true}');
INSERT INTO "observations" VALUES('lea','steps',1707609600000000,'',1,1707696000000000,8408.36,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('lea','steps',1707696000000000,'',1,1707782400000000,10364.91,1,'UTC','{"walk":true}');
INSERT INTO "observations" VALUES('lea','steps',1707782400000000,'',1,1707868800000000,8539.09,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('lea','steps',1707868800000000,'',1,1707955200000000,9475.72,1,'UTC','{"walk":true}');
INSERT INTO "observations" VALUES('lea','steps',1707955200000000,'',1,1708041600000000,7474.87,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('lea','steps',1708041600000000,'',1,1708128000000000,8353.34,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('lea','steps',1708128000000000,'',1,1708214400000000,8521.46,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('lea','steps',1708214400000000,'',1,1708300800000000,7792.86,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('lea','steps',1708300800000000,'',1,1708387200000000,7542.37,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('lea','steps',1708387200000000,'',1,1708473600000000,7648.53,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('lea','steps',1708473600000000,'',1,1708560000000000,9373.5,1,'UTC','{"walk":true}');
INSERT INTO "observations" VALUES('lea','steps',1708560000000000,'',1,1708646400000000,7678.93,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('lea','steps',1708646400000000,'',1,1708732800000000,7975.87,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('lea','steps',1708732800000000,'',1,1708819200000000,8635.38,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('lea','steps',1708819200000000,'',1,1708905600000000,7962.42,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('lea','steps',1708905600000000,'',1,1708992000000000,8013.79,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('lea','steps',1708992000000000,'',1,1709078400000000,7613.08,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('lea','steps',1709078400000000,'',1,1709164800000000,8365.5,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('lea','steps',1709164800000000,'',1,1709251200000000,7680.5,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('lea','steps',1709251200000000,'',1,1709337600000000,8481.2,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('lea','steps',1709337600000000,'',1,1709424000000000,10058.76,1,'UTC','{"walk":true}');
INSERT INTO "observations" VALUES('lea','steps',1709424000000000,'',1,1709510400000000,7936.34,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('lea','steps',1709510400000000,'',1,1709596800000000,7406.62,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('lea','steps',1709596800000000,'',1,1709683200000000,10092.45,1,'UTC','{"walk":true}');
INSERT INTO "observations" VALUES('lea','steps',1709683200000000,'',1,1709769600000000,10014.07,1,'UTC','{"walk":true}');
INSERT INTO "observations" VALUES('lea','steps',1709769600000000,'',1,1709856000000000,8203.98,1,'UTC','{"walk":false}');
INSERT INTO "observations" VALUES('lea','steps',1709856000000000,'',1,1709942400000000,9791.32,1,'UTC','{"walk":true}');
INSERT INTO "observations" VALUES('lea','steps',1709942400000000,'',1,1710028800000000,9877.08,1,'UTC','{"walk":true}');
INSERT INTO "observations" VALUES('lea','steps',1710028800000000,'',1,1710115200000000,9954.37,1,'UTC','{"walk":true}');
INSERT INTO "observations" VALUES('lea','steps',1710115200000000,'',1,1710201600000000,10184.53,1,'UTC','{"walk":true}');
INSERT INTO "observations" VALUES('lea','steps',1710201600000000,'',1,1710288000000000,8106.79,1,'UTC','{"walk":false}');
CREATE TABLE pauses (
	user_id TEXT NOT NULL, 
	start DATE NOT NULL, 
	"end" DATE, 
	reason VARCHAR, 
	PRIMARY KEY (user_id, start), 
	FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "pauses" VALUES('ana','2024-03-06','2024-03-06','flu');
CREATE TABLE run_failures (
	user_id TEXT NOT NULL, 
	date DATE NOT NULL, 
	error VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	PRIMARY KEY (user_id, date), 
	FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
CREATE TABLE sign_ins (
	digest TEXT NOT NULL, 
	key_id TEXT NOT NULL, 
	expires_at DATETIME NOT NULL, 
	PRIMARY KEY (digest), 
	FOREIGN KEY(key_id) REFERENCES keys (id) ON DELETE CASCADE
);
INSERT INTO "sign_ins" VALUES('93216d712785b923cce977a743e5c11fc10734a5727a65086c45b56e5804f1c8','27152f22','2024-04-03 08:00:00.000000');
CREATE TABLE studio_members (
	member_id TEXT NOT NULL, 
	PRIMARY KEY (member_id)
)
 WITHOUT ROWID

;
CREATE TABLE studio_results (
	job TEXT NOT NULL, 
	place INTEGER NOT NULL, 
	member_id TEXT, 
	record JSON NOT NULL, 
	PRIMARY KEY (job, place), 
	FOREIGN KEY(member_id) REFERENCES studio_members (member_id) ON DELETE CASCADE
);
CREATE TABLE studio_rows (
	table_name TEXT NOT NULL, 
	id TEXT NOT NULL, 
	member_id TEXT, 
	class_id TEXT, 
	cells JSON NOT NULL, 
	PRIMARY KEY (table_name, id), 
	FOREIGN KEY(member_id) REFERENCES studio_members (member_id) ON DELETE CASCADE
);
CREATE TABLE studio_state (
	id INTEGER NOT NULL, 
	revision INTEGER NOT NULL, 
	results_revision INTEGER NOT NULL, 
	as_of VARCHAR, 
	started_at DATETIME, 
	notes JSON NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE template_drafts (
	key_id TEXT NOT NULL, 
	path TEXT NOT NULL, 
	source VARCHAR NOT NULL, 
	base INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	PRIMARY KEY (key_id, path), 
	FOREIGN KEY(key_id) REFERENCES keys (id) ON DELETE CASCADE
);
INSERT INTO "template_drafts" VALUES('27152f22','fr/driver.j2','Tiens !',0,'2024-03-04 08:00:00.000000');
CREATE TABLE template_failures (
	user_id TEXT NOT NULL, 
	topic TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	locale VARCHAR NOT NULL, 
	error VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	PRIMARY KEY (user_id, topic, kind), 
	FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
CREATE TABLE template_revisions (
	number INTEGER NOT NULL, 
	path TEXT NOT NULL, 
	source VARCHAR, 
	author VARCHAR NOT NULL, 
	note VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	PRIMARY KEY (number)
);
INSERT INTO "template_revisions" VALUES(1,'de/anomaly.j2','{% set result = actual | amount(expected) | did %}
{% set gap = (actual - expected) | difference %}
{% set where = "Most of the gap was " ~ hours | hours ~ "." if hours else "" %}

{% if past_limit %}
  == outside-range
  {{ date | on_day | capitalize }} {{ result }}, which is outside the healthy range. {{ topic.care }}
  == take-care
  {{ result | capitalize }} {{ date | on_day }}. That''s outside the healthy range, so aim for a more usual
  {{ "night" if topic.nights else "day" }} next. {{ topic.care }}

{% elif actual | close_to(expected) %}
  == a-little-off
  {{ date | on_day | capitalize }} {{ result }}, a little {{ "above" if actual > expected else "below" }} your usual level.
  == small-gap
  {{ result | capitalize }} {{ date | on_day }}: a small change from your very steady pattern.

{% elif good %}
  == stood-out
  {{ date | day | capitalize }} stood out: {{ result }}, {{ gap }} than expected. {{ where }} What worked for you?
  == nice
  Nice: {{ result }} {{ date | on_day }}, when we expected about {{ expected | roughly(actual) }}. {{ where }}
  Anything you could repeat?

{% elif topic.better == "hold" %}
  == unusual
  {{ date | day | capitalize }} was unusual: {{ result }}, {{ gap }} than expected. {{ where }}
  == for-your-information
  Just so you know, {{ result }} {{ date | on_day }}, when we expected about {{ expected | roughly(actual) }}. {{ where }}

{% else %}
  == what-was-different
  {{ date | on_day | capitalize }} {{ result }}, {{ gap }} than expected. {{ where }} Do you know what was different?
  == just-one-day
  {{ result | capitalize }} {{ date | on_day }}, when we expected about {{ expected | roughly(actual) }}. {{ where }}
  {% if topic.nights %}
    One night won''t undo your routine.
  {% else %}
    It''s only one day{{ ": no need to make up for it" if actual > expected else ", and today is a new one" }}.
  {% endif %}
{% endif %}
','example','','2024-03-04 08:00:00.000000');
INSERT INTO "template_revisions" VALUES(2,'de/best_condition.j2','{% set level = expected | roughly(usual) %}
{% set each = " an hour" if per == "hour" else "" if topic.nights else " a day" %}

{% if expected | close_to(usual) %}
  == slightly
  Your {{ topic.noun }} is only slightly {{ "above" if expected > usual else "below" }} its usual level {{ when | rule }}.
  == small-gap
  {{ when | rule | capitalize }}, {{ (level ~ each) | usually }}, close to your usual level.

{% else %}
  == at-its-best
  {{ (topic.most if expected > usual else topic.least) | capitalize }} {{ when | rule }}: about {{ level }}{{ each }},
  against your average of {{ usual | roughly(expected) }}.
  == what-works
  {{ when | rule | capitalize }}, {{ ("about " ~ level ~ each) | usually }}, against your average of
  {{ usual | roughly(expected) }}. {{ "Anything you could carry over?" if per == "day" }}
{% endif %}
','example','','2024-03-04 08:00:00.000000');
INSERT INTO "template_revisions" VALUES(3,'de/booking_reminder.j2','{% set place = " at " ~ venue if venue else "" %}

== see-you
You have a place in {{ title | quoted }}{{ place }} {{ date | on_day }} at {{ starts_at | time }}. If your plans have
changed, cancelling frees it for someone else.
== still-on
Still on for {{ title | quoted }}{{ place }} {{ date | on_day }} at {{ starts_at | time }}? If not, you can cancel and
pass the seat on.
','example','','2024-03-04 08:00:00.000000');
INSERT INTO "template_revisions" VALUES(4,'de/change.j2','{% set previous = "the night before" if topic.nights else "the day before" %}
{% set result = after | amount(before) | did %}

{% if past_limit %}
  == outside-range
  {{ date | on_day | capitalize }} {{ result }}, which is outside the healthy range. {{ topic.care }}
  == take-care
  Your {{ topic.noun }} was outside the healthy range {{ date | on_day }}, at {{ after | amount }}. {{ topic.care }}

{% elif after | close_to(before) %}
  == much-the-same
  {{ date | on_day | capitalize }} {{ after | amount | did }}, much the same as {{ previous }}.
  == steady
  Your {{ topic.noun }} held steady {{ date | on_day }}, at {{ after | amount }}.

{% else %}
  {# Name the largest part only if it runs with the change and is a fair share of it. #}
  {% set share = parts[0].amount / change if parts and change else 0 %}
  {% if share >= 0.2 %}
    {% set portion = "That" if share >= 0.9 else "Most of that" if share > 0.55 else "Part of that" %}
    {% set link = " goes with " if parts[0].feature in ["weekday", "holiday"] else " goes with a difference in " %}
    {% set why = portion ~ link ~ parts[0].feature | name ~ "." %}
  {% elif unusual %}
    {% set why = "That''s a bigger swing than usual. Do you know what was different?" %}
  {% elif change | abs > 0.5 * [before | abs, after | abs] | max %}
    {# However common such swings are for this person, "usual" would ring false. #}
    {% set why = "Do you know what was different?" %}
  {% else %}
    {% set why = "That''s within your usual ups and downs." %}
  {% endif %}
  == compared
  {{ date | on_day | capitalize }} {{ result }}, {{ change | difference }} than {{ previous }}. {{ why }}
  == from-to
  Your {{ topic.noun }} {{ "rose" if change > 0 else "fell" }} to {{ after | amount(before) }} {{ date | on_day }}, from
  {{ before | amount(after) }} {{ previous }}.
  {% if share >= 0.2 and boundary and boundary.feature == parts[0].feature %}
    It tends to be {{ "higher" if change > 0 else "lower" }} {{ boundary | rule }}.
  {% else %}
    {{ why }}
  {% endif %}
{% endif %}
','example','','2024-03-04 08:00:00.000000');
INSERT INTO "template_revisions" VALUES(5,'de/driver.j2','{# A link is not a cause: say "tends to" or "goes with". Advise only when there is an action. #}
{% set flip = -1 if shape == "number" and action == "less" else 1 %}
{% set those = feature | shifted(flip * step) if shape == "number" else feature | on_days(value) %}
{% set habit = (flip * step_effect) | difference | usually %}

{% if action %}
  == best-lever
  {{ those | capitalize }}, {{ habit }}. {{ feature | advice(action, value) }}
  == in-your-hands
  This one''s in your hands: {{ habit }} {{ those }}. {{ feature | advice(action, value) }}

{% else %}
  == pattern
  A pattern from your recent weeks: {{ those }}, {{ habit }}.
  == noticed
  {{ habit | capitalize }} {{ those }}. Had you noticed?
  == go-together
  {{ those | capitalize }}, {{ habit }}. The two go together, though one may not explain the other.
{% endif %}
','example','','2024-03-04 08:00:00.000000');
INSERT INTO "template_revisions" VALUES(6,'de/features.toml','# What context columns are called. An entry serves the column named in its heading, and any that `match` lists
# (in lower case, with `_` between words and `*` for anything). Phrases that it leaves out come from
# [any_feature] in words.toml. Keep patterns narrow: `*alcohol*` would also name `alcohol_free`.
# {rest} is the part of the column''s name that a `*` stood for.

[weekday]
name = "the day of the week"

[hour]
name = "the time of day"

[holiday]
match = ["is_holiday", "public_holiday", "bank_holiday"]
name = "the public holiday"
yes = "on public holidays"
no = "outside public holidays"

# Weather

[temperature]
match = ["temp", "temp_c", "temperature_c", "temperature_2m", "outdoor_temp", "outdoor_temperature", "outside_temperature"]
name = "the temperature"
unit = "celsius"
higher = "on days that are {value} warmer"
lower = "on days that are {value} colder"
above = "on days above {value}"
below = "on days below {value}"
between = "on days between {low} and {high}"

[temperature_f]
match = ["temp_f"]
name = "the temperature"
unit = "fahrenheit"
higher = "on days that are {value} warmer"
lower = "on days that are {value} colder"
above = "on days above {value}"
below = "on days below {value}"
between = "on days between {low} and {high}"

[humidity]
match = ["relative_humidity*"]
name = "humidity"

[wind_speed]
match = ["wind", "wind_speed_*"]
name = "wind speed"

[rain]
match = ["rainy", "raining", "rainfall", "precipitation"]
name = "rain"
yes = "on rainy days"
no = "on dry days"

[rain_mm]
match = ["rainfall_mm", "precipitation_mm"]
name = "rain"
unit = "mm"
higher = "on days with {value} more rain"
lower = "on days with {value} less rain"

[sunshine]
name = "sunshine"

[cloud_cover]
name = "cloud cover"

[weather]
name = "the weather"

# Things that people do

[activity]
match = ["activities", "activity_type*", "workout_type*", "workouts", "tag", "tags", "note", "notes", "label", "labels"]
name = "your activities"
labels = true
label = "on days with {value} logged"

[walk]
match = ["walked", "walking", "walks"]
name = "walking"
yes = "on days with a walk"
no = "on days without a walk"
try_more = "Could you fit in a walk today?"

[run]
match = ["ran", "running", "jog", "jogging"]
name = "running"
yes = "on days with a run"
no = "on days without a run"
try_more = "Is there room for a run this week?"

[cycling]
match = ["bike", "biking", "cycled", "outdoor_bike"]
name = "cycling"
yes = "on days with a bike ride"
no = "on days without a bike ride"
try_more = "Is there room for a ride this week?"

[swim]
match = ["swimming"]
name = "swimming"
yes = "on days with a swim"
no = "on days without a swim"
try_more = "Is there room for a swim this week?"

[workout]
match = ["exercise", "exercised", "worked_out"]
name = "exercise"
labels = true
label = "on days with {value} logged"
yes = "on days with a workout"
no = "on days without a workout"
try_more = "Is there room for one more session this week?"

[active_minutes]
match = ["exercise_minutes", "workout_minutes"]
name = "active time"
unit = "minutes"
higher = "on days with {value} more activity"
lower = "on days with {value} less activity"
try_more = "Could you fit in a few active minutes today?"

[light_activity]
match = ["light*_active_minutes"]
name = "light activity"
unit = "minutes"
higher = "on days with {value} more light activity"
lower = "on days with {value} less light activity"

[brisk_activity]
match = ["very_active_minutes", "vigorous*_minutes"]
name = "intense activity"
unit = "minutes"
higher = "on days with {value} more intense activity"
lower = "on days with {value} less intense activity"

[sedentary_time]
match = ["*sedentary*minutes*"]
name = "time sitting still"
unit = "minutes"
higher = "on days when you sit for {value} more"
lower = "on days when you sit for {value} less"

[sport]
match = ["sports"]
name = "sport"
try_more = "Is there room for one more session this week?"

[yoga]
name = "yoga"
try_more = "Is there room for one more session this week?"

[mindfulness]
match = ["mindfulness_*", "meditation", "meditated"]
name = "mindfulness"
yes = "on days with a mindfulness session"
try_more = "Could you take five quiet minutes today?"

[alcohol]
match = ["drank_alcohol"]
name = "alcohol"
try_less = "Could tonight be an alcohol-free one?"

[coffee]
match = ["coffees", "drank_coffee"]
name = "coffee"
try_less = "Could one cup be decaf today?"

[caffeine]
name = "caffeine"
try_less = "Could one cup be decaf today?"

[late_coffee]
match = ["late_caffeine"]
name = "late coffee"
try_less = "Could you switch to decaf after lunch?"

[takeaway]
match = ["takeout"]
name = "takeaway food"
yes = "on days with a takeaway"
no = "on days without a takeaway"
try_less = "Could you swap one for a home-cooked meal this week?"

[eating_out]
match = ["ate_out", "restaurant"]
name = "eating out"
yes = "on days when you eat out"
no = "on days when you eat in"

[snacks]
match = ["snack", "snacking"]
name = "snacking"
yes = "on days with snacks"
no = "on days without snacks"

[gaming]
name = "gaming"
try_less = "Could you set a finishing time before you start?"

[laundry]
match = ["washing", "washing_machine"]
name = "laundry"
yes = "on laundry days"
try_less = "Could you wait for a full load, or wash cooler?"

[dryer]
match = ["tumble_dryer"]
name = "dryer use"
no = "on days without the dryer"
yes = "on days when you use the dryer"
try_less = "Could one load dry on a rack this week?"

[oven]
name = "oven use"
yes = "on days when you use the oven"
try_less = "Could you cook two dishes at once?"

[bedtime]
match = ["bed_time", "bedtime_hour", "bedtime_hours"]
name = "your bedtime"
unit = "clock"
higher = "when you go to bed {value} later"
lower = "when you go to bed {value} earlier"
above = "when you go to bed at {value} or later"
below = "when you go to bed by {value}"
between = "when you go to bed between {low} and {high}"
try_less = "Could you turn in a little earlier tonight?"

[bedtime_in_minutes]
match = ["bedtime_min*", "bed_time_min*"]
name = "your bedtime"
unit = "clock_minutes"
higher = "when you go to bed {value} later"
lower = "when you go to bed {value} earlier"
above = "when you go to bed at {value} or later"
below = "when you go to bed by {value}"
between = "when you go to bed between {low} and {high}"
try_less = "Could you turn in a little earlier tonight?"

[wake_time]
match = ["wake*time*"]
name = "your waking time"
unit = "clock"
higher = "when you get up {value} later"
lower = "when you get up {value} earlier"
above = "when you get up at {value} or later"
below = "when you get up by {value}"
between = "when you get up between {low} and {high}"

# Places and circumstances

[gym]
match = ["at_gym", "place*_gym"]
name = "gym time"
yes = "on gym days"
no = "on days away from the gym"
try_more = "Is there room for one more visit this week?"

[outdoors]
match = ["place*_outdoors"]
name = "time outdoors"
try_more = "Could you get outside for a while today?"

[work_from_home]
match = ["wfh", "working_from_home", "home_office", "place*_home_office"]
name = "working from home"
yes = "on days when you work from home"
no = "on days when you don''t work from home"

[office]
match = ["at_office", "in_office", "office_day"]
name = "going to the office"
yes = "on office days"
no = "on days away from the office"

[time_at_home]
match = ["*minutes*_at_home"]
name = "time at home"
unit = "minutes"
higher = "on days when you spend {value} more at home"
lower = "on days when you spend {value} less at home"

[place]
match = ["location"]
name = "your location"

[one_place]
match = ["place_*"]
name = "time at {rest}"
yes = "on days with {rest} among your places"
no = "on days without {rest} among your places"

[guests]
match = ["guest", "visitors"]
name = "having guests"
yes = "on days with guests"
no = "on days without guests"

[travel]
match = ["travelling", "traveling"]
name = "travel"
yes = "on travel days"

[away]
name = "being away"
yes = "on days when you are away"
no = "on days when you are at home"

[stress]
match = ["stressed"]
name = "stress"
yes = "on stressful days"
no = "on calmer days"

[mood]
name = "your mood"

[happy]
match = ["mood_happy*", "feeling_happy*"]
name = "feeling happy"
yes = "on days when you feel happy"
no = "on days when you don''t log feeling happy"

[sad]
match = ["mood_sad*", "feeling_sad*"]
name = "feeling sad"
yes = "on days when you feel sad"
no = "on days when you don''t log feeling sad"

[tired]
match = ["mood_tired*", "feeling_tired*"]
name = "feeling tired"
yes = "on days when you feel tired"
no = "on days when you don''t log feeling tired"

[tense]
match = ["mood_tense*", "feeling_tense*"]
name = "feeling tense"
yes = "on days when you feel tense"
no = "on days when you don''t log feeling tense"

[one_mood]
match = ["mood_*", "feeling_*"]
name = "feeling {rest}"
yes = "on days when you feel {rest}"
no = "on days when you don''t log feeling {rest}"
higher = "on days when your {rest} mood is {value} higher"
lower = "on days when your {rest} mood is {value} lower"

[tariff]
match = ["price_band"]
name = "your tariff"

# Other topics. Sleep is last night''s.

[sleep]
match = ["sleep_hours", "hours_asleep"]
name = "the night''s sleep"
unit = "hours"
higher = "after {value} more sleep"
lower = "after {value} less sleep"
above = "after {value} of sleep or more"
below = "after {value} of sleep or less"
between = "after {low} to {high} of sleep"
try_more = "Could you turn in a little earlier tonight?"

[sleep_minutes]
match = ["*minutes_asleep"]
name = "the night''s sleep"
unit = "minutes"
higher = "after {value} more sleep"
lower = "after {value} less sleep"
above = "after {value} of sleep or more"
below = "after {value} of sleep or less"
between = "after {low} to {high} of sleep"
try_more = "Could you turn in a little earlier tonight?"

[steps]
name = "your step count"
unit = "steps"
higher = "on days with an extra {value}"
lower = "on days with {value} fewer"
above = "on days with {value} or more"
below = "on days with {value} or fewer"
between = "on days with {low} to {high}"
try_more = "Could you fit in a short stroll today?"

[steps_day_before]
name = "the previous day''s step count"
unit = "steps"
higher = "after a day with an extra {value}"
lower = "after a day with {value} fewer"
above = "after days of {value} or more"
below = "after days of {value} or fewer"
between = "after days of {low} to {high}"
try_more = "Could you fit in a short stroll today?"

[screen_time]
match = ["screen_minutes"]
name = "your screen time"
unit = "minutes"
higher = "on days with {value} more on screens"
lower = "on days with {value} less on screens"
try_less = "Could you put your phone away a little earlier today?"

[screen_time_day_before]
name = "the previous day''s screen time"
unit = "minutes"
higher = "after a day with {value} more on screens"
lower = "after a day with {value} less on screens"
try_less = "Could you put your phone away a little earlier today?"

[part_of_screen_time]
match = ["screen_minutes_*"]
name = "{rest} screen time"
unit = "minutes"
higher = "on days with {value} more {rest} screen time"
lower = "on days with {value} less {rest} screen time"
try_less = "Could you put your phone away for a while then?"

[energy]
name = "your energy use"
unit = "kWh"

[energy_day_before]
name = "the previous day''s energy use"
unit = "kWh"

[calories]
name = "your calorie intake"
unit = "kcal"

[calories_day_before]
name = "the previous day''s calorie intake"
unit = "kcal"

[calorie_balance]
name = "your calorie balance"
unit = "kcal"

[calorie_balance_day_before]
name = "the previous day''s calorie balance"
unit = "kcal"
','example','','2024-03-04 08:00:00.000000');
INSERT INTO "template_revisions" VALUES(7,'de/free_seat.j2','{% set place = " at " ~ venue if venue else "" %}

== hardest-day
{{ date | day | capitalize }} looks like the hardest day for your {{ topic.noun }}. There is a free seat in
{{ title | quoted }}{{ place }} at {{ starts_at | time }}, if you would like it.
== get-ahead
{{ title | quoted }}{{ place }} still has room {{ date | on_day }} at {{ starts_at | time }}. It could help on what
looks like your hardest day this week.
','example','','2024-03-04 08:00:00.000000');
INSERT INTO "template_revisions" VALUES(8,'de/goal.j2','{# A line such as "== aim" starts a wording. The coach picks one from the case that applies. #}
{% set period = "this week" if days == 7 else "until the week is out" %}
{% set aim = per_day | amount(usual_per_day) %}
{% set usual = usual_per_day | amount(per_day) %}

{% if limit %}
  == back-to-healthy
  Your {{ topic.noun }} has been {{ "below" if limit == "low" else "above" }} the healthy range lately.
  Aim to get back to {{ aim }} {{ topic.per }}. {{ topic.care }}
  == ease-back
  Let''s ease your {{ topic.noun }} back {{ "up" if limit == "low" else "down" }} to a healthy level:
  {{ aim }} {{ topic.per }} {{ period }}. {{ topic.care }}

{% elif aim == usual or mode == "hold" and per_day | close_to(usual_per_day) %}
  == steady
  Your goal {{ period }} is to keep your {{ topic.noun }} steady, at around {{ per_day | amount }} {{ topic.per }}.
  == no-push
  No need to push {{ period }}: aim to stay at around {{ per_day | amount | total }} {{ topic.per }}.

{% elif mode == "hold" and topic.better == "more" and usual_per_day > per_day %}
  == plenty
  Lately {{ (usual ~ " " ~ topic.per) | usually }}, which is plenty. Your goal {{ period }} is just to stay at {{ aim }} or above.
  == enough
  No need to push for more: {{ aim | total }} {{ topic.per }} meets your goal {{ period }}, and you''re usually above that.

{% elif mode == "hold" and topic.better == "less" and usual_per_day < per_day %}
  == no-cutting-back
  There''s no need to cut back {{ period }}: {{ aim | total }} {{ topic.per }} meets your goal.
  == low-enough
  Your {{ topic.noun }} doesn''t need to go any lower. Around {{ aim }} {{ topic.per }} is fine {{ period }}.

{% elif topic.daily or days < 7 or mode == "hold" %}
  == aim-daily
  Aim for {{ aim | total }} {{ topic.per }} {{ period }}, {{ "up" if per_day > usual_per_day else "down" }} from your
  usual {{ usual }}. {{ tip if mode != "hold" }}
  == goal-daily
  Your goal {{ period }}: {{ aim | total }} {{ topic.per }}. That''s
  {% if per_day | close_to(usual_per_day) %}
    just {{ "above" if per_day > usual_per_day else "below" }} your usual level.
  {% else %}
    {{ (per_day - usual_per_day) | difference }} than usual.
  {% endif %}
  {{ tip if mode != "hold" }}
  == can-you-daily
  Lately {{ (usual ~ " " ~ topic.per) | usually }}. {{ period | capitalize }}, can you make it {{ aim }} {{ topic.per }}?
  {{ tip if mode != "hold" }}

{% else %}
  == aim
  Aim to {{ "keep" if mode == "less" else "bring" }} your {{ topic.noun }} to {{ target | amount(baseline) }} this week,
  {{ "up" if target > baseline else "down" }} from an expected {{ baseline | amount(target) }}. {{ tip }}
  == goal
  This week''s goal for your {{ topic.noun }}: {{ target | amount }}, or {{ per_day | amount }} {{ topic.per }}.
  That''s {{ (target - baseline) | difference }} than we''d expect for the week. {{ tip }}
  == can-you
  Your {{ topic.noun }} is heading for about {{ baseline | amount(target) }} this week.
  Can you make it {{ target | amount(baseline) }}? {{ tip }}
{% endif %}
','example','','2024-03-04 08:00:00.000000');
INSERT INTO "template_revisions" VALUES(9,'de/goal_progress.j2','{% set pace = average | amount(per_day) | total ~ " " ~ topic.per %}
{# A short first goal stops at `end`, and today''s night is already over. #}
{% set left = end | days_until + (0 if topic.nights else 1) %}
{# Name the daily amount needed only when it asks for more effort: nobody should be told to slacken. #}
{% set stretch = {"more": per_day > average, "less": per_day < average, "hold": true}[topic.better]
  and not per_day | close_to(average) %}
{% set leap = (per_day - average) | abs > 0.3 * average | abs %}

{% if status == "past_limit" %}
  == outside-range
  You''re averaging {{ pace }} this week, outside the healthy range. Your health comes before the goal. {{ topic.care }}
  == health-first
  At {{ pace }}, this week is outside the healthy range so far, so set the goal aside for now. {{ topic.care }}

{% elif status == "reached" %}
  == reached
  You''ve already reached this week''s {{ topic.noun }} goal. Well done!
  == in-the-bag
  This week''s goal is in the bag, at {{ pace }} so far. Enjoy the rest of the week.

{% elif status == "out_of_reach" %}
  == let-it-go
  This week''s {{ topic.noun }} goal looks out of reach, and that''s fine. A fresh one is on its way.
  == no-catching-up
  You''re averaging {{ pace }} this week. There''s no need to chase the goal now: next week is a fresh start.

{% elif left < 1 %}
  == wrapping-up
  This week''s goal is wrapping up, at {{ pace }} so far. The result comes next.
  == nearly-in
  You''ve averaged {{ pace }} so far this week. We''ll soon know how that compares with your goal.

{% elif status == "ahead" %}
  == ahead
  You''re well on course for this week''s goal, averaging {{ pace }} with {{ left | days }} to go. Nicely done.
  == looking-good
  Good going: at {{ pace }}, you look set to meet this week''s goal. Carry on as you are.

{% elif not stretch %}
  == keep-pace
  You''re averaging {{ pace }} this week. Keep close to that to meet your goal, with {{ left | days }} to go.
  == stay-the-course
  With {{ left | days }} to go, your goal is within reach if you stay near your pace of {{ pace }}.

{% elif leap and status == "on_track" %}
  == best-to-come
  You''re averaging {{ pace }} this week. Going by your habits, the rest of the week could still bring you to your goal.
  == still-open
  Your {{ topic.noun }} goal is still open: we expect the rest of the week to go better than its start.

{% elif leap %}
  == strong-finish
  Your goal would take {{ per_day | amount | total }} {{ topic.per }} from here. That''s a big change, so don''t force it:
  any progress counts.
  == long-shot
  At {{ pace }} so far, this week''s goal is a stretch. A small change is still worth it. {{ tip }}

{% elif status == "on_track" %}
  == on-track
  You''re on track this week, averaging {{ pace }}. Aim for {{ per_day | amount(average) }} {{ topic.per }} from here.
  == on-course
  With {{ left | days }} to go, your {{ topic.noun }} goal is within reach: {{ per_day | amount }} {{ topic.per }} will do it.

{% else %}
  == still-possible
  This week''s goal is still within reach: aim for {{ per_day | amount | total }} {{ topic.per }}, with {{ left | days }}
  to go. {{ tip }}
  == from-here
  You''re averaging {{ pace }} this week. Aim for {{ per_day | amount(average) }} {{ topic.per }} from here to meet
  your goal. {{ tip }}
{% endif %}
','example','','2024-03-04 08:00:00.000000');
INSERT INTO "template_revisions" VALUES(10,'de/goal_review.j2','{% if outcome == "unknown" or actual is none %}
  == too-few-days
  Too little was recorded last week to say how your {{ topic.noun }} goal went. This week is a fresh start.
  == cannot-tell
  With {{ days_recorded | days if days_recorded else "nothing" }} recorded, we can''t tell how last week''s
  {{ topic.noun }} goal went. Keep tracking, and we''ll know next time.

{% else %}
  {# With days missing, the week''s total is only an estimate, but the daily average is not. #}
  {% set by = 7 if topic.daily or days_recorded < 7 else 1 %}
  {% set per = " " ~ topic.per if by == 7 else "" %}
  {% set result = ((actual / by) | amount(target / by) ~ per) | did %}
  {% set goal = (target / by) | amount(actual / by) %}

  {% if past_limit %}
    == outside-range
    Last week {{ result }}, which is outside the healthy range. Your health comes before any goal. {{ topic.care }}
    == health-first
    {{ result | capitalize }} last week. That''s outside the healthy range, so let''s ease back toward it. {{ topic.care }}

  {% elif outcome == "met" and (actual / by) | amount(target / by) == goal %}
    == spot-on
    Goal met! Last week {{ result }}, right on target.
    == exactly
    Well done: {{ result }} last week, just what you were aiming for.

  {% elif outcome == "met" %}
    == met
    Goal met! Last week {{ result }}, against a goal of {{ goal }}.
    == well-done
    Well done: you met last week''s goal of {{ goal }}{{ per }}. In the end {{ result }}.

  {% elif actual | close_to(target) %}
    == so-close
    Last week {{ result }}, very close to your goal of {{ goal }}.
    == nearly
    You came very close to last week''s goal of {{ goal }}{{ per }}: {{ result }}.

  {% elif outcome == "improved" and not actual | close_to(baseline) %}
    == improved
    Last week {{ result }}. That''s not quite your goal of {{ goal }}, but it''s a step in the right direction.
    == progress
    Progress: {{ result }} last week, better than the {{ (baseline / by) | amount(actual / by) }} we expected.
    The goal was {{ goal }}.

  {% else %}
    == fresh-start
    Last week {{ result }}, against a goal of {{ goal }}. Some weeks go that way, and this one is a fresh start.
    == not-this-time
    The goal of {{ goal }}{{ per }} didn''t work out last week: {{ result }}. No need to make up for it.
  {% endif %}
{% endif %}
','example','','2024-03-04 08:00:00.000000');
INSERT INTO "template_revisions" VALUES(11,'de/not_enough_data.j2','{% set needed = days_needed | days %}

{% if reason == "stopped_tracking" %}
  == welcome-back
  We haven''t seen your {{ topic.noun }} for a while. Whenever you''re ready, {{ needed }} of tracking will get us going again.
  == check-device
  Nothing has come in lately for your {{ topic.noun }}. If that''s a surprise, check that tracking is on:
  we need {{ needed }} to pick up again.
{% else %}
  == getting-to-know
  We''re still getting to know your {{ topic.noun }}. Track it for another {{ needed }} and we can set your goal.
  == nearly-there
  {% if days_recorded %}That''s {{ days_recorded | days }} recorded so far.{% endif %}
  After another {{ needed }} of tracking, we can look for patterns in your {{ topic.noun }}.
{% endif %}
','example','','2024-03-04 08:00:00.000000');
INSERT INTO "template_revisions" VALUES(12,'de/outlook.j2','{% set hard = hardest_expected | roughly(easiest_expected) %}
{% set easy = easiest_expected | roughly(hardest_expected) %}
{% set higher = hardest_expected > easiest_expected %}

{% if hardest_expected | close_to(easiest_expected) %}
  == even
  The week ahead looks even: expect {{ ("about " ~ hard) | total }} {{ topic.per }}.
  == no-stand-out
  Your {{ topic.noun }} should vary little in the week ahead, at about {{ hard }} {{ topic.per }}.

{% elif topic.nights and hardest == as_of %}
  {# The hardest night is already over when this is read. #}
  == hardest-over
  Last night was likely the hardest of the week for your {{ topic.noun }}.
  {{ easiest | day | capitalize }} looks easiest, at about {{ easy }}.
  == easier-ahead
  The nights ahead look easier than last night: expect {{ ("about " ~ easy) | total }} {{ easiest | on_day }}.

{% else %}
  == hardest
  {{ hardest | day | capitalize }} looks like the hardest {{ "night" if topic.nights else "day" }} of the week for your
  {{ topic.noun }}, at about {{ hard }}{% if hours %}, with its {{ "peak" if higher else "lull" }} {{ hours | hours }}{% endif %}.
  {% if not (topic.nights and easiest == as_of) %}{{ easiest | day | capitalize }} looks easiest.{% endif %}
  == plan-ahead
  Plan ahead for {{ hardest | day }}: we expect {{ ("about " ~ hard) | total }},
  against {{ easy }} {{ easiest | on_day }}.
  {% if hours %}The time to watch is {{ hours | hours }}.{% endif %}
  == week-ahead
  The one to plan for this week is {{ hardest | day }}: expect {{ ("about " ~ hard) | total }}, against {{ easy }}
  {{ easiest | on_day }}.
{% endif %}
','example','','2024-03-04 08:00:00.000000');
INSERT INTO "template_revisions" VALUES(13,'de/pictures.toml','# The labels of the charts, and of the page that `coach advise --html` writes.
# A {gap} is filled in by the coach; {per} is "a day" or "a night". Your own copy need hold only what differs.

[chart]
goal = "Goal"
recorded = "Recorded"
not_recorded = "not recorded"
between = "{low} to {high}"
entry = "{name}: {value}"  # in alt text
hours = "{hours}h"
minutes = "{minutes} min"
hours_and_minutes = "{hours}h {mm}"

[goal]
title = "Your goal for the days ahead"
caption = "Your goal is {goal} {per}. With no change, expect {usual}."
past = "The week before"
forecast = "Expected"

[goal_progress]
title = "Your week so far"
caption = "You are averaging {average} {per}. Your goal is {goal}."
needed = "Needed from here: {amount} {per}"

[goal_review]
title = "How your week went"
caption = "You averaged {average} {per}. Your goal was {goal}."
unknown = "Your goal was {goal} {per}. Too little was recorded to tell how it went."

[outlook]
title = "The week ahead"
caption = "{hardest} looks hardest, at {hard}, and {easiest} easiest, at {easy}."
hardest = "Hardest"
easiest = "Easiest"

[anomaly]
title = "{day} stood out"
caption = "It came to {actual}, against an expected {expected}."
range = "The usual range was {low} to {high}"
band = "Usual range"
before = "Earlier"
by_hour = "Hour by hour"
hours = "Most of the gap: {hours}"

[change]
title = "From one day to the next"
caption = "The change was {change}. This is what went with it."
no_parts = "The change was {change}, and nothing recorded accounts for it."
others = "Other factors"
unexplained = "Not accounted for"

[what_if]
title = "What if?"
caption = "{day} with one thing different: an estimated {effect}."
was = "What happened"
as = "As {days}"
without = "Without {label}"

[trigger]
title = "When you tend to go off track"
caption = "The share of days that were well off your usual level."
otherwise = "The rest of the time"
count = "{share} ({count} of {days})"

[driver]
title = "A pattern in your days"
caption = "{when}, {habit}."
none = "No difference"
estimate = "Best estimate"
interval = "Likely range (95%): {low} to {high}"

[condition]
worst = "Your hardest times"
best = "Your best times"
caption = "{rule}."
then = "At those times"
usual = "Overall"
per_hour = "an hour"
map_caption = "{rule}: {expected} {each}, against {usual} overall."
those_days = "Only such days are shown"
outlined = "Those hours"
map = "A map of your average for each hour of the week, from {low} to {high}, with those hours outlined"

[not_enough_data]
title = "Getting to know you"
stopped = "Waiting for new records"
caption = "Still to record: {days}."
count = "{count} of {days}"

[class]
free_seat = "A free seat on your hardest day"
booking_reminder = "Your booking"
caption = "{title} {day} at {time}."
booked = "Booked"
free = "Still free"

[report]
title = "From your coach"
nothing = "Nothing stands out today."
footer = "These are patterns in your own records. They show what goes together, not what causes what."
','example','','2024-03-04 08:00:00.000000');
INSERT INTO "template_revisions" VALUES(14,'de/trigger.j2','{% set those = feature | on_days(value) %}
{% set low = topic.better == "more" %}

== pattern
Your {{ topic.noun }} is more likely to run {{ "high" if not low else "short" if topic.nights else "low" }} {{ those }}:
it did {{ off_track_with }} {{ off_track_with | plural("time", "times") }} in {{ days_with }}, against
{{ off_track_without or "none" }} in {{ days_without }} otherwise. A plan for next time may help.

== plan-for
One to plan for: {{ those }}, your {{ topic.noun }} was well {{ "below" if low else "above" }} its usual level
{{ off_track_with }} {{ off_track_with | plural("time", "times") }} out of {{ days_with }}.
{% if off_track_without %}
  Otherwise it was {{ off_track_without }} out of {{ days_without }}.
{% else %}
  That didn''t happen otherwise.
{% endif %}
','example','','2024-03-04 08:00:00.000000');
INSERT INTO "template_revisions" VALUES(15,'de/what_if.j2','{% set way = "more" if instead > was else "less" %}
{% set real = actual | amount(actual + effect) %}
{% set supposed = (actual + effect) | roughly(actual) %}
{% if shape == "number" %}
  {% set those = feature | shifted(instead - was) %}
  {% set habit = effect | difference | usually %}
{% else %}
  {# Tell of the days with the tag, whichever way yesterday would have changed. #}
  {% set those = feature | on_days(value) %}
  {% set habit = (effect if instead > was else -effect) | difference | usually %}
  {% set yesterday = "Yesterday wasn''t one of those days" if instead > was else "Yesterday was one of those days" %}
{% endif %}

{% if shape == "number" and lever and good %}
  == might-have
  {{ date | on_day | capitalize }} {{ real | did }}. {{ those | capitalize }}, {{ habit }}. {{ feature | advice(way) }}
  == what-if
  {{ those | capitalize }}, {{ habit }}. For {{ date | day }}, that would have meant about {{ supposed }}.
  {{ feature | advice(way) }}

{% elif shape == "number" %}
  == for-scale
  {{ date | on_day | capitalize }} {{ real | did }}. For comparison, {{ habit }} {{ those }}.
  == otherwise
  {{ those | capitalize }}, {{ habit }}. For {{ date | day }}, that would have meant about {{ supposed }} instead of {{ real }}.

{% elif lever and good %}
  == next-time
  {{ those | capitalize }}, {{ habit }}. {{ yesterday }}. {{ feature | advice(way, value) }}
  == worth-a-try
  {{ habit | capitalize }} {{ those }}, {{ "unlike" if instead > was else "like" }} yesterday.
  {{ feature | advice(way, value) }}

{% elif lever %}
  == good-call
  {{ those | capitalize }}, {{ habit }}. {{ yesterday }}: good call.
  == paid-off
  {{ habit | capitalize }} {{ those }}. {{ yesterday }}, which worked in your favour.

{% else %}
  == in-context
  {{ those | capitalize }}, {{ habit }}. {{ yesterday }}, and {{ real | did }}.
  == would-have
  {{ habit | capitalize }} {{ those }}. Had yesterday {{ "been" if instead > was else "not been" }} one of them,
  {{ real }} might have been about {{ supposed }}.
{% endif %}
','example','','2024-03-04 08:00:00.000000');
INSERT INTO "template_revisions" VALUES(16,'de/words.toml','# Every word that the filters write, apart from the names of columns (features.toml).
# A {gap} is filled in by the coach. Your own copy need hold only what differs.

[numbers]
amount = "{n} {unit}"  # for a unit that is not listed below
hours = { one = "{n} hour", other = "{n} hours" }
minutes = { one = "{n} minute", other = "{n} minutes" }
hours_and_minutes = "{hours} h {minutes} min"  # {mm} gives the minutes with two digits
about = "about {amount}"
somewhat = "somewhat"  # in place of a difference whose unit cannot be told

[days]
count = { one = "{n} day", other = "{n} days" }
per = "a day"
name = "{day}"
on = "on {day}"
near = { yesterday = "yesterday", today = "today", tomorrow = "tomorrow" }
each = "{day}s"
some = "on {days}"
run = "from {first} to {last}"
weekend = "at weekends"
weekdays = "on weekdays"

# A night is dated on the day of waking. {day} is the evening on which it began, and {next} the morning.
[nights]
count = { one = "{n} night", other = "{n} nights" }
per = "a night"
name = "{day} night"
on = "on {day} night"
near = { today = "last night", tomorrow = "tonight" }
each = "{day}"
some = "on {days} nights"
run = "from {first} night to {last} night"
weekend = "on Friday and Saturday nights"
weekdays = "from Sunday night to Thursday night"

[hours]
names = [
    "midnight", "1 am", "2 am", "3 am", "4 am", "5 am", "6 am", "7 am", "8 am", "9 am", "10 am", "11 am",
    "noon", "1 pm", "2 pm", "3 pm", "4 pm", "5 pm", "6 pm", "7 pm", "8 pm", "9 pm", "10 pm", "11 pm",
]
range = "from {first} to {last}"
after_days = "{first} to {last}"  # in a rule, after its weekdays
clock = "h:mm a"  # this and the next are Unicode date patterns
date = "EEEE d MMMM"

[rules]
separator = ", "
days = "on days "  # where a part starts with this, one of the next two may take its place
also = " and "  # after another such part: "on days with a walk and below 5 °C"
after_weekdays = " "  # straight after weekdays: "on Sundays with a walk"
quoted = ''"{label}"''

# Units, by the name that a topic''s rules or features.toml give them.
[units]
kWh = { amount = { other = "{n} kWh" } }
kcal = { amount = { other = "{n} kcal" }, decimals = 0 }
hours = { minutes = 60 }
minutes = { minutes = 1 }
clock = { clock = true }  # a time of day, in hours or minutes after midnight
clock_minutes = { minutes = 1, clock = true }
celsius = { amount = { other = "{n} °C" }, decimals = 1 }
fahrenheit = { amount = { other = "{n} °F" }, decimals = 0 }
litres = { amount = { one = "{n} litre", other = "{n} litres" } }
liters = { amount = { one = "{n} liter", other = "{n} liters" } }
glasses = { amount = { one = "{n} glass", other = "{n} glasses" }, decimals = 1 }
miles = { amount = { one = "{n} mile", other = "{n} miles" }, decimals = 1 }
percent = { amount = { other = "{n}%" }, decimals = 0 }
pages = { amount = { one = "{n} page", other = "{n} pages" }, decimals = 0 }

[units.steps]
amount = { one = "{n} step", other = "{n} steps" }
more = { one = "{n} more step", other = "{n} more steps" }
less = { one = "{n} step fewer", other = "{n} fewer steps" }
decimals = 0

# Any column that features.toml does not describe, and any phrase that an entry there leaves out.
[any_feature]
name = "{column}"
yes = "on days with {name}"
no = "on days without {name}"
label = "on days when {name} is {value}"
higher = "on days when {name} is {value} higher"
lower = "on days when {name} is {value} lower"
above = "on days when {name} is {value} or more"
below = "on days when {name} is {value} or less"
between = "on days when {name} is between {low} and {high}"
try_more = "Could you make more room for {name} this week?"
try_less = "Could you ease off {name} this week?"

# Any topic that is not listed below, and any phrase that one leaves out.
[any_topic]
noun = "{topic} total"
total = "{amount} of {topic}"
did = "your {noun} was {amount}"
usually = "your {noun} tends to be {amount}"
most = "your {noun} tends to be highest"
least = "your {noun} tends to be lowest"
more = "{amount} higher"
less = "{amount} lower"
slightly_more = "slightly higher"
slightly_less = "slightly lower"

[topics.energy]
noun = "energy use"
total = "{amount}"
did = "you used {amount}"
usually = "you tend to use {amount}"
most = "you tend to use the most energy"
least = "you tend to use the least energy"
more = "{amount} more"
less = "{amount} less"
slightly_more = "slightly more"
slightly_less = "slightly less"
tips_less = [
    "Switching things off at the wall is an easy start.",
    "Try running only full loads.",
    "Try boiling only the water you need.",
    "An eco cycle is an easy saving.",
    "Look for lights left on in empty rooms.",
]

[topics.steps]
noun = "step count"
did = "you took {amount}"
usually = "you tend to take {amount}"
most = "you tend to take the most steps"
least = "you tend to take the fewest steps"
slightly_more = "slightly more steps"
slightly_less = "slightly fewer steps"
daily = true
tips_more = [
    "A ten-minute stroll is a good start.",
    "Try taking a call on your feet.",
    "Could one short trip be on foot?",
    "Taking the long way round adds up.",
]
care = "Look after yourself, and leave time to recover."

[topics.sleep]
noun = "sleep"
total = "{amount} of sleep"
did = "you slept {amount}"
usually = "you tend to sleep {amount}"
most = "you tend to sleep longest"
least = "you tend to sleep least"
more = "{amount} more"
less = "{amount} less"
slightly_more = "slightly more"
slightly_less = "slightly less"
daily = true
tips_more = [
    "Try winding down 15 minutes earlier.",
    "Dimming the lights early may help.",
    "A reminder to start winding down may help.",
    "A dark, quiet room may help.",
]
care = "If you often wake unrefreshed, a doctor can help."

[topics.screen_time]
noun = "screen time"
total = "{amount} of screen time"
did = "you spent {amount} on screens"
usually = "you tend to spend {amount} on screens"
more = "{amount} more"
less = "{amount} less"
slightly_more = "slightly more time"
slightly_less = "slightly less time"
daily = true
tips_less = [
    "Try leaving your phone in another room for an hour.",
    "Muting one noisy app is an easy start.",
    "A timer on one app may help.",
    "Try one meal with your phone out of reach.",
]

[topics.calories]
noun = "calorie intake"
total = "{amount}"
did = "you logged {amount}"
usually = "you tend to eat {amount}"
most = "you tend to eat the most"
least = "you tend to eat the least"
more = "{amount} more"
less = "{amount} less"
slightly_more = "slightly more"
slightly_less = "slightly less"
daily = true
tips_less = ["Regular, planned meals make it easier.", "Water in place of one sweet drink is an easy start."]
tips_more = ["Regular meals make it easier.", "A handful of nuts between meals is an easy start."]
care = "If eating enough is hard, a doctor can help."

[topics.calorie_balance]
noun = "calorie balance"
total = "a calorie balance of {amount}"
daily = true
tips_less = ["A gentle stroll counts too.", "Small, steady changes work best."]
tips_more = ["Remember to refuel after being active.", "Small, steady changes work best."]
care = "If eating enough is hard, a doctor can help."
','example','','2024-03-04 08:00:00.000000');
INSERT INTO "template_revisions" VALUES(17,'de/worst_condition.j2','{% set level = expected | roughly(usual) %}
{% set each = " an hour" if per == "hour" else "" if topic.nights else " a day" %}

{% if expected | close_to(usual) %}
  == slightly
  Your {{ topic.noun }} is only slightly {{ "above" if expected > usual else "below" }} its usual level {{ when | rule }}.
  == small-gap
  {{ when | rule | capitalize }}, {{ (level ~ each) | usually }}, close to your usual level.

{% else %}
  == toughest
  {{ (topic.most if expected > usual else topic.least) | capitalize }} {{ when | rule }}: about {{ level }}{{ each }},
  against your average of {{ usual | roughly(expected) }}.
  {# A general tip suits a time of the week, but would ring false beside a named column. #}
  {{ other_tip if when[-1].feature in ["weekday", "hour"] else "One to keep in mind." }}
  == most-to-gain
  {{ when | rule | capitalize }}, {{ ("about " ~ level ~ each) | usually }}, against your average of
  {{ usual | roughly(expected) }}. Is there one small thing you could change then?
{% endif %}
','example','','2024-03-04 08:00:00.000000');
INSERT INTO "template_revisions" VALUES(18,'fr/goal.j2','En avant : {{ per_day | amount }} !','example','','2024-03-04 08:00:00.000000');
CREATE TABLE user_topics (
	user_id TEXT NOT NULL, 
	topic TEXT NOT NULL, 
	coached BOOLEAN NOT NULL, 
	muted BOOLEAN NOT NULL, 
	direction VARCHAR, 
	enough FLOAT, 
	target FLOAT, 
	PRIMARY KEY (user_id, topic), 
	FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "user_topics" VALUES('ana','steps',1,0,NULL,11000.0,NULL);
INSERT INTO "user_topics" VALUES('kai','steps',1,0,NULL,NULL,NULL);
INSERT INTO "user_topics" VALUES('lea','steps',1,0,NULL,NULL,NULL);
CREATE TABLE users (
	id TEXT NOT NULL, 
	timezone VARCHAR, 
	locale VARCHAR NOT NULL, 
	country VARCHAR, 
	latitude FLOAT, 
	longitude FLOAT, 
	week_start INTEGER, 
	quiet_from TIME, 
	quiet_until TIME, 
	muted BOOLEAN NOT NULL, 
	muted_kinds JSON NOT NULL, 
	created_at DATETIME NOT NULL, 
	due_at DATETIME NOT NULL, 
	coached_on DATE, 
	wordings JSON NOT NULL, 
	revision INTEGER NOT NULL, 
	outdated BOOLEAN NOT NULL, 
	PRIMARY KEY (id)
)
 WITHOUT ROWID

;
INSERT INTO "users" VALUES('ana','Europe/Paris','fr',NULL,NULL,NULL,NULL,NULL,NULL,0,'[]','2024-03-04 08:00:00.000000','2024-03-14 07:00:00.000000','2024-03-13','{"goal":"fr/goal#main","driver":"fr/driver#best-lever","goal_progress":"fr/goal_progress#stay-the-course","goal_review":"fr/goal_review#well-done","what_if":"fr/what_if#next-time"}',7,0);
INSERT INTO "users" VALUES('kai','Europe/Berlin','de',NULL,NULL,NULL,NULL,NULL,NULL,0,'[]','2024-03-04 08:00:00.000000','2024-03-14 07:00:00.000000','2024-03-13','{"goal":"de/goal#aim-daily","driver":"de/driver#in-your-hands","goal_progress":"de/goal_progress#keep-pace","goal_review":"de/goal_review#met","what_if":"de/what_if#next-time"}',6,0);
INSERT INTO "users" VALUES('lea','Europe/Berlin','de',NULL,NULL,NULL,NULL,NULL,NULL,0,'[]','2024-03-04 08:00:00.000000','2024-03-14 07:00:00.000000','2024-03-13','{"goal":"de/goal#goal-daily","driver":"de/driver#best-lever"}',6,0);
CREATE TABLE webhooks (
	id TEXT NOT NULL, 
	name VARCHAR NOT NULL, 
	url VARCHAR NOT NULL, 
	secret VARCHAR NOT NULL, 
	old_secret VARCHAR, 
	rotated_at DATETIME, 
	enabled BOOLEAN NOT NULL, 
	seen BIGINT NOT NULL, 
	created_at DATETIME NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "webhooks" VALUES('fce2a50b','','http://127.0.0.1:9000/coach','whsec_tCCVrDDb40J5IRFGwyZLAG6THQbfHR2jFvRPCi20dLk=',NULL,NULL,1,14,'2024-03-04 08:00:00.000000');
CREATE INDEX users_due ON users (due_at, id);
CREATE INDEX deliveries_due ON deliveries (webhook_id, status, next_attempt_at, seq);
CREATE INDEX ix_deliveries_user_id ON deliveries (user_id);
CREATE INDEX ix_feedback_user_id ON feedback (user_id);
CREATE INDEX ix_template_revisions_path ON template_revisions (path);
CREATE INDEX ix_studio_results_member_id ON studio_results (member_id);
CREATE INDEX ix_studio_rows_member_id ON studio_rows (member_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('messages',14);
COMMIT;
