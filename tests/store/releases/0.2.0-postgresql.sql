-- A database as release 0.2.0 wrote it, with made-up users. Never edit it once that is out.
--
-- PostgreSQL database dump
--


-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: access_log; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.access_log (
    seq bigint NOT NULL,
    user_id text NOT NULL COLLATE pg_catalog."C",
    key_id text NOT NULL COLLATE pg_catalog."C",
    at timestamp with time zone NOT NULL
);


--
-- Name: access_log_seq_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.access_log_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: access_log_seq_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.access_log_seq_seq OWNED BY public.access_log.seq;


--
-- Name: assignments; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.assignments (
    user_id text NOT NULL COLLATE pg_catalog."C",
    experiment text NOT NULL COLLATE pg_catalog."C",
    arm character varying NOT NULL,
    start date NOT NULL
);


--
-- Name: coach_version; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.coach_version (
    version_num character varying(32) NOT NULL
);


--
-- Name: days; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.days (
    user_id text NOT NULL COLLATE pg_catalog."C",
    date date NOT NULL,
    topic text NOT NULL COLLATE pg_catalog."C",
    total double precision,
    finished boolean NOT NULL,
    coverage double precision NOT NULL,
    hours bytea,
    context json,
    set_aside character varying,
    exported double precision,
    export_hours bytea
);


--
-- Name: decisions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.decisions (
    user_id text NOT NULL COLLATE pg_catalog."C",
    experiment text NOT NULL COLLATE pg_catalog."C",
    date date NOT NULL,
    slot text NOT NULL COLLATE pg_catalog."C",
    topic character varying NOT NULL,
    kind character varying NOT NULL,
    wording character varying NOT NULL,
    chance double precision NOT NULL,
    withheld boolean NOT NULL
);


--
-- Name: deliveries; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.deliveries (
    seq bigint NOT NULL,
    webhook_id text NOT NULL COLLATE pg_catalog."C",
    user_id text NOT NULL COLLATE pg_catalog."C",
    status character varying NOT NULL,
    attempts integer NOT NULL,
    next_attempt_at timestamp with time zone NOT NULL,
    even_if_stale boolean NOT NULL,
    last_error character varying
);


--
-- Name: erasures; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.erasures (
    experiment text NOT NULL COLLATE pg_catalog."C",
    topic text NOT NULL COLLATE pg_catalog."C",
    arm text NOT NULL COLLATE pg_catalog."C",
    users integer NOT NULL
);


--
-- Name: experiments; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.experiments (
    name text NOT NULL COLLATE pg_catalog."C",
    start date NOT NULL,
    "end" date,
    stopped date,
    definition json NOT NULL,
    created_at timestamp with time zone NOT NULL
);


--
-- Name: feedback; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.feedback (
    message_id text NOT NULL COLLATE pg_catalog."C",
    user_id text NOT NULL COLLATE pg_catalog."C",
    reaction character varying NOT NULL,
    at timestamp with time zone NOT NULL,
    opened_at timestamp with time zone
);


--
-- Name: goals; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.goals (
    user_id text NOT NULL COLLATE pg_catalog."C",
    start date NOT NULL,
    topic text NOT NULL COLLATE pg_catalog."C",
    "end" date NOT NULL,
    facts json NOT NULL,
    outcome character varying,
    review json
);


--
-- Name: insight_archive; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.insight_archive (
    user_id text NOT NULL COLLATE pg_catalog."C",
    week date NOT NULL,
    insights bytea NOT NULL
);


--
-- Name: insights; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.insights (
    user_id text NOT NULL COLLATE pg_catalog."C",
    as_of date NOT NULL,
    rank integer NOT NULL,
    id character varying NOT NULL,
    topic character varying NOT NULL,
    kind character varying NOT NULL,
    weight double precision NOT NULL,
    features json NOT NULL,
    facts json NOT NULL,
    evidence json NOT NULL,
    message character varying NOT NULL,
    catalog character varying NOT NULL,
    recommended boolean NOT NULL,
    reason character varying NOT NULL
);


--
-- Name: keys; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.keys (
    id text NOT NULL COLLATE pg_catalog."C",
    digest character varying NOT NULL,
    scope character varying NOT NULL,
    name character varying NOT NULL,
    created_at timestamp with time zone NOT NULL,
    revoked_at timestamp with time zone
);


--
-- Name: measurements; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.measurements (
    experiment text NOT NULL COLLATE pg_catalog."C",
    begun_at timestamp with time zone NOT NULL,
    results json
);


--
-- Name: message_tombstones; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.message_tombstones (
    digest text NOT NULL COLLATE pg_catalog."C",
    seq bigint NOT NULL,
    at timestamp with time zone NOT NULL
);


--
-- Name: messages; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.messages (
    seq bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    user_id text NOT NULL COLLATE pg_catalog."C",
    date date NOT NULL,
    slot character varying NOT NULL,
    topic character varying NOT NULL,
    kind character varying NOT NULL,
    subject character varying NOT NULL,
    insight_id character varying NOT NULL,
    features json NOT NULL,
    facts json NOT NULL,
    message character varying NOT NULL,
    locale character varying NOT NULL,
    wording character varying NOT NULL,
    reason character varying NOT NULL,
    status character varying NOT NULL,
    created_at timestamp with time zone NOT NULL,
    send_after timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    sent_at timestamp with time zone,
    title character varying DEFAULT ''::character varying NOT NULL,
    tip character varying DEFAULT ''::character varying NOT NULL,
    basis character varying DEFAULT ''::character varying NOT NULL,
    closed boolean DEFAULT false NOT NULL
);


--
-- Name: messages_seq_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.messages_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: messages_seq_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.messages_seq_seq OWNED BY public.messages.seq;


--
-- Name: observations; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.observations (
    user_id text NOT NULL COLLATE pg_catalog."C",
    topic text NOT NULL COLLATE pg_catalog."C",
    start bigint NOT NULL,
    source text NOT NULL COLLATE pg_catalog."C",
    grain integer NOT NULL,
    "end" bigint,
    value double precision,
    final boolean NOT NULL,
    timezone character varying NOT NULL,
    context json,
    part integer DEFAULT 0 NOT NULL
);


--
-- Name: pauses; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.pauses (
    user_id text NOT NULL COLLATE pg_catalog."C",
    start date NOT NULL,
    "end" date,
    reason character varying
);


--
-- Name: peer_weeks; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.peer_weeks (
    peer_group text NOT NULL COLLATE pg_catalog."C",
    start date NOT NULL,
    topic text NOT NULL COLLATE pg_catalog."C",
    median double precision NOT NULL,
    others integer NOT NULL
);


--
-- Name: run_failures; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.run_failures (
    user_id text NOT NULL COLLATE pg_catalog."C",
    date date NOT NULL,
    error character varying NOT NULL,
    at timestamp with time zone NOT NULL
);


--
-- Name: sign_ins; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.sign_ins (
    digest text NOT NULL COLLATE pg_catalog."C",
    key_id text NOT NULL COLLATE pg_catalog."C",
    expires_at timestamp with time zone NOT NULL
);


--
-- Name: studio_members; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.studio_members (
    member_id text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: studio_results; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.studio_results (
    job text NOT NULL COLLATE pg_catalog."C",
    place integer NOT NULL,
    member_id text COLLATE pg_catalog."C",
    record json NOT NULL
);


--
-- Name: studio_rows; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.studio_rows (
    table_name text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    member_id text COLLATE pg_catalog."C",
    class_id text COLLATE pg_catalog."C",
    cells json NOT NULL
);


--
-- Name: studio_state; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.studio_state (
    id integer NOT NULL,
    revision integer NOT NULL,
    results_revision integer NOT NULL,
    as_of character varying,
    started_at timestamp with time zone,
    notes json NOT NULL
);


--
-- Name: tariffs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tariffs (
    name text NOT NULL COLLATE pg_catalog."C",
    digest character varying NOT NULL,
    form character varying NOT NULL
);


--
-- Name: template_drafts; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.template_drafts (
    key_id text NOT NULL COLLATE pg_catalog."C",
    path text NOT NULL COLLATE pg_catalog."C",
    source character varying NOT NULL,
    base integer NOT NULL,
    at timestamp with time zone NOT NULL,
    tab character varying
);


--
-- Name: template_failures; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.template_failures (
    user_id text NOT NULL COLLATE pg_catalog."C",
    topic text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    locale character varying NOT NULL,
    error character varying NOT NULL,
    at timestamp with time zone NOT NULL
);


--
-- Name: template_revisions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.template_revisions (
    number integer NOT NULL,
    path text NOT NULL COLLATE pg_catalog."C",
    source character varying,
    author character varying NOT NULL,
    note character varying NOT NULL,
    at timestamp with time zone NOT NULL,
    beneath character varying
);


--
-- Name: user_topics; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.user_topics (
    user_id text NOT NULL COLLATE pg_catalog."C",
    topic text NOT NULL COLLATE pg_catalog."C",
    coached boolean NOT NULL,
    muted boolean NOT NULL,
    direction character varying,
    enough double precision,
    target double precision,
    tariff character varying
);


--
-- Name: users; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.users (
    id text NOT NULL COLLATE pg_catalog."C",
    timezone character varying,
    locale character varying NOT NULL,
    country character varying,
    latitude double precision,
    longitude double precision,
    week_start integer,
    quiet_from time without time zone,
    quiet_until time without time zone,
    muted boolean NOT NULL,
    muted_kinds json NOT NULL,
    created_at timestamp with time zone NOT NULL,
    due_at timestamp with time zone NOT NULL,
    coached_on date,
    wordings json NOT NULL,
    revision integer NOT NULL,
    outdated boolean NOT NULL,
    news_days_a_week integer,
    peer_group character varying
);


--
-- Name: webhooks; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.webhooks (
    id text NOT NULL COLLATE pg_catalog."C",
    name character varying NOT NULL,
    url character varying NOT NULL,
    secret character varying NOT NULL,
    old_secret character varying,
    rotated_at timestamp with time zone,
    enabled boolean NOT NULL,
    seen bigint NOT NULL,
    created_at timestamp with time zone NOT NULL,
    held_until timestamp with time zone,
    failed_on date,
    failing_days integer DEFAULT 0 NOT NULL
);


--
-- Name: access_log seq; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.access_log ALTER COLUMN seq SET DEFAULT nextval('public.access_log_seq_seq'::regclass);


--
-- Name: messages seq; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.messages ALTER COLUMN seq SET DEFAULT nextval('public.messages_seq_seq'::regclass);


--
-- Data for Name: access_log; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.access_log VALUES
	(1, 'noa', '5b591e9e', '2024-03-13 08:00:00+00');


--
-- Data for Name: assignments; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.assignments VALUES
	('noa', 'pilot', 'coached', '2024-03-13');


--
-- Data for Name: coach_version; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.coach_version VALUES
	('0008');


--
-- Data for Name: days; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.days VALUES
	('ana', '2024-01-29', 'steps', 9898.84, true, 1, NULL, '{"walk":1.0}', NULL, NULL, NULL),
	('ana', '2024-01-30', 'steps', 7867.13, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('ana', '2024-01-31', 'steps', 10529.49, true, 1, NULL, '{"walk":1.0}', NULL, NULL, NULL),
	('ana', '2024-02-01', 'steps', 10438.28, true, 1, NULL, '{"walk":1.0}', NULL, NULL, NULL),
	('ana', '2024-02-02', 'steps', 7962.58, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('ana', '2024-02-03', 'steps', 8519.53, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('ana', '2024-02-04', 'steps', 7910.6, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('ana', '2024-02-05', 'steps', 7938.12, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('ana', '2024-02-06', 'steps', 10041.62, true, 1, NULL, '{"walk":1.0}', NULL, NULL, NULL),
	('ana', '2024-02-07', 'steps', 8354.48, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('ana', '2024-02-08', 'steps', 8117.34, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('ana', '2024-02-09', 'steps', 8585.83, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('ana', '2024-02-10', 'steps', 9553.88, true, 1, NULL, '{"walk":1.0}', NULL, NULL, NULL),
	('ana', '2024-02-11', 'steps', 9384.84, true, 1, NULL, '{"walk":1.0}', NULL, NULL, NULL),
	('ana', '2024-02-12', 'steps', 8545.58, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('ana', '2024-02-13', 'steps', 7720.34, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('ana', '2024-02-14', 'steps', 9504.77, true, 1, NULL, '{"walk":1.0}', NULL, NULL, NULL),
	('ana', '2024-02-15', 'steps', 7630.3, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('ana', '2024-02-16', 'steps', 7395.47, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('ana', '2024-02-17', 'steps', 8572.26, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('ana', '2024-02-18', 'steps', 9495.43, true, 1, NULL, '{"walk":1.0}', NULL, NULL, NULL),
	('ana', '2024-02-19', 'steps', 7968.11, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('ana', '2024-02-20', 'steps', 8384.62, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('ana', '2024-02-21', 'steps', 7791.79, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('ana', '2024-02-22', 'steps', 8278.73, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('ana', '2024-02-23', 'steps', 8433.52, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('ana', '2024-02-24', 'steps', 8001.21, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('ana', '2024-02-25', 'steps', 7813.74, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('ana', '2024-02-26', 'steps', 9637, true, 1, NULL, '{"walk":1.0}', NULL, NULL, NULL),
	('ana', '2024-02-27', 'steps', 9416.09, true, 1, NULL, '{"walk":1.0}', NULL, NULL, NULL),
	('ana', '2024-02-28', 'steps', 10496.73, true, 1, NULL, '{"walk":1.0}', NULL, NULL, NULL),
	('ana', '2024-02-29', 'steps', 8514.41, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('ana', '2024-03-01', 'steps', 7803.45, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('ana', '2024-03-02', 'steps', 7381.63, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('ana', '2024-03-03', 'steps', 7931.4, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('ana', '2024-03-04', 'steps', 8036.76, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('ana', '2024-03-05', 'steps', 7526.54, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('ana', '2024-03-06', 'steps', 10210.16, true, 1, NULL, '{"walk":1.0}', NULL, NULL, NULL),
	('ana', '2024-03-07', 'steps', 10606.02, true, 1, NULL, '{"walk":1.0}', NULL, NULL, NULL),
	('ana', '2024-03-08', 'steps', 7765.08, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('ana', '2024-03-09', 'steps', 10180.41, true, 1, NULL, '{"walk":1.0}', NULL, NULL, NULL),
	('ana', '2024-03-10', 'steps', 9500.89, true, 1, NULL, '{"walk":1.0}', NULL, NULL, NULL),
	('ana', '2024-03-11', 'steps', 8558.43, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('ana', '2024-03-12', 'steps', 7739.04, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('kai', '2024-01-29', 'steps', 7852.33, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('kai', '2024-01-30', 'steps', 10212.2, true, 1, NULL, '{"walk":1.0}', NULL, NULL, NULL),
	('kai', '2024-01-31', 'steps', 7451.42, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('kai', '2024-02-01', 'steps', 10088.35, true, 1, NULL, '{"walk":1.0}', NULL, NULL, NULL),
	('kai', '2024-02-02', 'steps', 10078.26, true, 1, NULL, '{"walk":1.0}', NULL, NULL, NULL),
	('kai', '2024-02-03', 'steps', 7879.26, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('kai', '2024-02-04', 'steps', 9912.91, true, 1, NULL, '{"walk":1.0}', NULL, NULL, NULL),
	('kai', '2024-02-05', 'steps', 8365.7, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('kai', '2024-02-06', 'steps', 9487.23, true, 1, NULL, '{"walk":1.0}', NULL, NULL, NULL),
	('kai', '2024-02-07', 'steps', 10467.64, true, 1, NULL, '{"walk":1.0}', NULL, NULL, NULL),
	('kai', '2024-02-08', 'steps', 7428.39, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('kai', '2024-02-09', 'steps', 10560.38, true, 1, NULL, '{"walk":1.0}', NULL, NULL, NULL),
	('kai', '2024-02-10', 'steps', 8443.88, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('kai', '2024-02-11', 'steps', 8505.41, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('kai', '2024-02-12', 'steps', 8003.38, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('kai', '2024-02-13', 'steps', 7729.63, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('kai', '2024-02-14', 'steps', 10469.2, true, 1, NULL, '{"walk":1.0}', NULL, NULL, NULL),
	('kai', '2024-02-15', 'steps', 8117.79, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('kai', '2024-02-16', 'steps', 9636.87, true, 1, NULL, '{"walk":1.0}', NULL, NULL, NULL),
	('kai', '2024-02-17', 'steps', 7815.27, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('kai', '2024-02-18', 'steps', 10502.45, true, 1, NULL, '{"walk":1.0}', NULL, NULL, NULL),
	('kai', '2024-02-19', 'steps', 9650.34, true, 1, NULL, '{"walk":1.0}', NULL, NULL, NULL),
	('kai', '2024-02-20', 'steps', 7368.59, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('kai', '2024-02-21', 'steps', 8338.43, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('kai', '2024-02-22', 'steps', 9738.08, true, 1, NULL, '{"walk":1.0}', NULL, NULL, NULL),
	('kai', '2024-02-23', 'steps', 10365.64, true, 1, NULL, '{"walk":1.0}', NULL, NULL, NULL),
	('kai', '2024-02-24', 'steps', 9889.91, true, 1, NULL, '{"walk":1.0}', NULL, NULL, NULL),
	('kai', '2024-02-25', 'steps', 8351.06, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('kai', '2024-02-26', 'steps', 9480.15, true, 1, NULL, '{"walk":1.0}', NULL, NULL, NULL),
	('kai', '2024-02-27', 'steps', 9841.31, true, 1, NULL, '{"walk":1.0}', NULL, NULL, NULL),
	('kai', '2024-02-28', 'steps', 10078.31, true, 1, NULL, '{"walk":1.0}', NULL, NULL, NULL),
	('kai', '2024-02-29', 'steps', 7904.37, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('kai', '2024-03-01', 'steps', 10404.07, true, 1, NULL, '{"walk":1.0}', NULL, NULL, NULL),
	('kai', '2024-03-02', 'steps', 7839.69, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('kai', '2024-03-03', 'steps', 7890.04, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('kai', '2024-03-04', 'steps', 8087.27, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('kai', '2024-03-05', 'steps', 8304.58, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('kai', '2024-03-06', 'steps', 10467.26, true, 1, NULL, '{"walk":1.0}', NULL, NULL, NULL),
	('kai', '2024-03-07', 'steps', 9607.12, true, 1, NULL, '{"walk":1.0}', NULL, NULL, NULL),
	('kai', '2024-03-08', 'steps', 10052.82, true, 1, NULL, '{"walk":1.0}', NULL, NULL, NULL),
	('kai', '2024-03-09', 'steps', 7654.66, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('kai', '2024-03-10', 'steps', 10276.98, true, 1, NULL, '{"walk":1.0}', NULL, NULL, NULL),
	('kai', '2024-03-11', 'steps', 7443.33, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('kai', '2024-03-12', 'steps', 8314.65, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('lea', '2024-01-29', 'steps', 7636.81, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('lea', '2024-01-30', 'steps', 7524.79, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('lea', '2024-01-31', 'steps', 7442.7, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('lea', '2024-02-01', 'steps', 9360.2, true, 1, NULL, '{"walk":1.0}', NULL, NULL, NULL),
	('lea', '2024-02-02', 'steps', 7723.63, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('lea', '2024-02-03', 'steps', 10585.3, true, 1, NULL, '{"walk":1.0}', NULL, NULL, NULL),
	('lea', '2024-02-04', 'steps', 8456.6, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('lea', '2024-02-05', 'steps', 7596.71, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('lea', '2024-02-06', 'steps', 7418.63, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('lea', '2024-02-07', 'steps', 7914.35, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('lea', '2024-02-08', 'steps', 7514.2, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('lea', '2024-02-09', 'steps', 8050.16, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('lea', '2024-02-10', 'steps', 9491.11, true, 1, NULL, '{"walk":1.0}', NULL, NULL, NULL),
	('lea', '2024-02-11', 'steps', 8408.36, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('lea', '2024-02-12', 'steps', 10364.91, true, 1, NULL, '{"walk":1.0}', NULL, NULL, NULL),
	('lea', '2024-02-13', 'steps', 8539.09, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('lea', '2024-02-14', 'steps', 9475.72, true, 1, NULL, '{"walk":1.0}', NULL, NULL, NULL),
	('lea', '2024-02-15', 'steps', 7474.87, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('lea', '2024-02-16', 'steps', 8353.34, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('lea', '2024-02-17', 'steps', 8521.46, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('lea', '2024-02-18', 'steps', 7792.86, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('lea', '2024-02-19', 'steps', 7542.37, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('lea', '2024-02-20', 'steps', 7648.53, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('lea', '2024-02-21', 'steps', 9373.5, true, 1, NULL, '{"walk":1.0}', NULL, NULL, NULL),
	('lea', '2024-02-22', 'steps', 7678.93, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('lea', '2024-02-23', 'steps', 7975.87, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('lea', '2024-02-24', 'steps', 8635.38, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('lea', '2024-02-25', 'steps', 7962.42, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('lea', '2024-02-26', 'steps', 8013.79, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('lea', '2024-02-27', 'steps', 7613.08, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('lea', '2024-02-28', 'steps', 8365.5, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('lea', '2024-02-29', 'steps', 7680.5, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('lea', '2024-03-01', 'steps', 8481.2, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('lea', '2024-03-02', 'steps', 10058.76, true, 1, NULL, '{"walk":1.0}', NULL, NULL, NULL),
	('lea', '2024-03-03', 'steps', 7936.34, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('lea', '2024-03-04', 'steps', 7406.62, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('lea', '2024-03-05', 'steps', 10092.45, true, 1, NULL, '{"walk":1.0}', NULL, NULL, NULL),
	('lea', '2024-03-06', 'steps', 10014.07, true, 1, NULL, '{"walk":1.0}', NULL, NULL, NULL),
	('lea', '2024-03-07', 'steps', 8203.98, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('lea', '2024-03-08', 'steps', 9791.32, true, 1, NULL, '{"walk":1.0}', NULL, NULL, NULL),
	('lea', '2024-03-09', 'steps', 9877.08, true, 1, NULL, '{"walk":1.0}', NULL, NULL, NULL),
	('lea', '2024-03-10', 'steps', 9954.37, true, 1, NULL, '{"walk":1.0}', NULL, NULL, NULL),
	('lea', '2024-03-11', 'steps', 10184.53, true, 1, NULL, '{"walk":1.0}', NULL, NULL, NULL),
	('lea', '2024-03-12', 'steps', 8106.79, true, 1, NULL, '{"walk":0.0}', NULL, NULL, NULL),
	('noa', '2024-03-11', 'energy', 24, false, 1, '\x000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f', NULL, NULL, NULL, NULL),
	('noa', '2024-03-12', 'energy', NULL, false, 0.25, '\x000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f03f000000000000f87f000000000000f87f000000000000f87f000000000000f87f000000000000f87f000000000000f87f000000000000f87f000000000000f87f000000000000f87f000000000000f87f000000000000f87f000000000000f87f000000000000f87f000000000000f87f000000000000f87f000000000000f87f000000000000f87f000000000000f87f', NULL, 'some of its hours are missing', NULL, NULL);


--
-- Data for Name: decisions; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: deliveries; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.deliveries VALUES
	(4, '9fef5147', 'kai', 'pending', 0, '2024-03-04 07:00:00+00', false, NULL),
	(5, '9fef5147', 'ana', 'pending', 0, '2024-03-08 07:00:00+00', false, NULL),
	(6, '9fef5147', 'kai', 'pending', 0, '2024-03-08 07:00:00+00', false, NULL),
	(7, '9fef5147', 'ana', 'pending', 0, '2024-03-11 07:00:00+00', false, NULL),
	(8, '9fef5147', 'ana', 'pending', 0, '2024-03-11 07:00:00+00', false, NULL),
	(9, '9fef5147', 'kai', 'pending', 0, '2024-03-11 07:00:00+00', false, NULL),
	(10, '9fef5147', 'kai', 'pending', 0, '2024-03-11 07:00:00+00', false, NULL),
	(11, '9fef5147', 'kai', 'pending', 0, '2024-03-13 08:00:00+00', false, NULL),
	(12, '9fef5147', 'lea', 'pending', 0, '2024-03-13 08:00:00+00', false, NULL),
	(13, '9fef5147', 'lea', 'pending', 0, '2024-03-13 08:00:00+00', false, NULL);


--
-- Data for Name: erasures; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: experiments; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.experiments VALUES
	('pilot', '2024-03-13', NULL, NULL, '{"name":"pilot","arms":[{"name":"control","share":0.5,"holdout":true,"policy":null,"news_days_a_week":null,"muted_kinds":[],"wordings":{},"withhold":0.0},{"name":"coached","share":0.5,"holdout":false,"policy":null,"news_days_a_week":null,"muted_kinds":[],"wordings":{},"withhold":0.0}],"start":"2024-03-13","end":null,"covers":{"topics":[],"locales":[],"countries":["NL"],"new_users":false,"share":1.0},"salt":null}', '2024-03-13 08:00:00+00');


--
-- Data for Name: feedback; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.feedback VALUES
	('5f2728c265cf18945495c488', 'ana', 'opened', '2024-03-04 08:00:00+00', '2024-03-04 08:00:00+00'),
	('822c7764af19521227fcc788', 'ana', 'helpful', '2024-03-04 08:00:00+00', '2024-03-04 08:00:00+00'),
	('c7c10253055344c50666d92f', 'kai', 'dismissed', '2024-03-04 08:00:00+00', NULL);


--
-- Data for Name: goals; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.goals VALUES
	('ana', '2024-03-11', 'steps', '2024-03-17', '{"mode":"more","baseline":61745.081059578166,"target":65800.0,"chance":0.16721630455209457,"low":56140.454715034175,"high":67349.70740412216,"start":"2024-03-11","end":"2024-03-17","days":7,"per_day":9400.0,"usual_per_day":8820.725865654023,"expected":[8902.725279038908,8775.588019236686,8968.286042258205,8864.92139976828,8592.52318672652,8827.254693663966,8813.78243888561],"limit":null,"action":{"type":"lever","amount":5621.686615305953,"covers":1.38638692854391,"feature":"walk","shape":"tag","value":true,"step":3.0,"each":1873.8955384353176,"lag":false,"leak":false,"time":null,"hours":null,"share":null,"cut":null,"date":null,"was":null,"usual":null,"worth":null},"toward":null,"own_target":null,"held_for":0,"this_week":true,"opens":null,"last_outcome":"improved","last":{"mode":"more","target":63000.0,"baseline":59345.32439820309,"actual":62551.649999999994,"outcome":"improved","past_limit":false,"start":"2024-03-04","days_recorded":6,"actuals":[8036.76,7526.54,null,10606.02,7765.08,10180.41,9500.89],"weather":null,"too_little":false,"away":false,"streak":0,"on":"2024-03-11"},"temperatures":null}', NULL, NULL),
	('kai', '2024-03-11', 'steps', '2024-03-17', '{"mode":"more","baseline":63920.1380646215,"target":67200.0,"chance":0.21186902954793108,"low":58360.64843899043,"high":69479.62769025257,"start":"2024-03-11","end":"2024-03-17","days":7,"per_day":9600.0,"usual_per_day":9131.448294945929,"expected":[9014.237742676134,9088.705700262883,9404.470190770426,9032.33182260484,9683.078710747151,8608.852480314174,9088.461417245879],"limit":null,"action":{"type":"day","amount":1476.788294945929,"covers":0.45025928653167663,"feature":null,"shape":null,"value":null,"step":null,"each":null,"lag":false,"leak":false,"time":null,"hours":null,"share":null,"cut":null,"date":"2024-03-09","was":7654.66,"usual":9131.448294945929,"worth":null},"toward":null,"own_target":null,"held_for":0,"this_week":true,"opens":null,"last_outcome":"improved","last":{"mode":"more","target":67200.0,"baseline":62888.66321116826,"actual":64450.69,"outcome":"improved","past_limit":false,"start":"2024-03-04","days_recorded":7,"actuals":[8087.27,8304.58,10467.26,9607.12,10052.82,7654.66,10276.98],"weather":null,"too_little":false,"away":false,"streak":0,"on":"2024-03-11"},"temperatures":null}', NULL, NULL),
	('ana', '2024-03-04', 'steps', '2024-03-10', '{"mode":"more","baseline":59345.32439820309,"target":63000.0,"chance":0.1806468446018249,"low":53975.01289272776,"high":64715.63590367842,"start":"2024-03-04","end":"2024-03-10","days":7,"per_day":9000.0,"usual_per_day":8477.903485457584,"expected":[8436.775577214452,8462.548554009663,8657.591355486678,8502.116597101929,8386.236774087789,8437.263463017436,8462.792077285143],"limit":null,"action":{"type":"lever","amount":5308.957503795857,"covers":1.4526480821404724,"feature":"walk","shape":"tag","value":true,"step":3.0,"each":1769.6525012652855,"lag":false,"leak":false,"time":null,"hours":null,"share":null,"cut":null,"date":null,"was":null,"usual":null,"worth":null},"toward":null,"own_target":null,"held_for":0,"this_week":true,"opens":null,"last_outcome":null,"last":null,"temperatures":null}', 'improved', '{"mode":"more","target":63000.0,"baseline":59345.32439820309,"actual":62551.649999999994,"outcome":"improved","past_limit":false,"start":"2024-03-04","days_recorded":6,"actuals":[8036.76,7526.54,null,10606.02,7765.08,10180.41,9500.89],"weather":null,"too_little":false,"away":false,"streak":0,"on":"2024-03-11"}'),
	('kai', '2024-03-04', 'steps', '2024-03-10', '{"mode":"more","baseline":62888.66321116826,"target":67200.0,"chance":0.1642763597075173,"low":57009.19491563253,"high":68768.131506704,"start":"2024-03-04","end":"2024-03-10","days":7,"per_day":9600.0,"usual_per_day":8984.094744452608,"expected":[8836.066842033462,8982.69377205235,9158.980448281327,8906.119335243413,9469.76146275823,8643.345405373657,8891.695945425825],"limit":null,"action":{"type":"lever","amount":6337.319551943801,"covers":1.4699198560317193,"feature":"walk","shape":"tag","value":true,"step":3.0,"each":2112.439850647934,"lag":false,"leak":false,"time":null,"hours":null,"share":null,"cut":null,"date":null,"was":null,"usual":null,"worth":null},"toward":null,"own_target":null,"held_for":0,"this_week":true,"opens":null,"last_outcome":null,"last":null,"temperatures":null}', 'improved', '{"mode":"more","target":67200.0,"baseline":62888.66321116826,"actual":64450.69,"outcome":"improved","past_limit":false,"start":"2024-03-04","days_recorded":7,"actuals":[8087.27,8304.58,10467.26,9607.12,10052.82,7654.66,10276.98],"weather":null,"too_little":false,"away":false,"streak":0,"on":"2024-03-11"}'),
	('lea', '2024-03-13', 'steps', '2024-03-17', '{"mode":"more","baseline":62725.028450602986,"target":67200.0,"chance":0.14995057914773258,"low":57011.91844773902,"high":68438.13845346695,"start":"2024-03-13","end":"2024-03-17","days":5,"per_day":9600.0,"usual_per_day":8960.718350086141,"expected":[8983.875996877405,8623.512443742215,8778.889088862075,9449.639124775736,8967.67509617327,8744.256110174081,8635.413222412544],"limit":null,"action":{"type":"lever","amount":3757.4141447423026,"covers":1.1755113400325505,"feature":"walk","shape":"tag","value":true,"step":2.0,"each":1878.7070723711513,"lag":false,"leak":false,"time":null,"hours":null,"share":null,"cut":null,"date":null,"was":null,"usual":null,"worth":null},"toward":null,"own_target":null,"held_for":0,"this_week":true,"opens":null,"last_outcome":null,"last":null,"temperatures":null}', NULL, NULL);


--
-- Data for Name: insight_archive; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.insight_archive VALUES
	('ana', '2024-03-04', '\x789cdd584b8ee3c811bd0aad8d372a22ff1f6dbcb26f606f1a05214526257651a4405225b71b0df828bd1d6f7c87e99bf8247e9114552a55b5abd1336d0c46d0874c6646c6e7c58b487d5c1c87d8afeb72b17ab7086d582c7fa5ef7bfc0cebae22b9820975c7e41d5378f8836edc2fbf81ca7d681fa0315bf2a558caa55aeaa5595edd61cae42ae3432c22332c30eea22e9831b2b24c40a233dc56d187a2d4a11236586e4b690dc7a322445dc5187da18cd251ba5228c118a355de14a53566a3952ea366c25685e752d32aa38d92d67bcb9df7b20a55641593b457290cdf38af9509a2d410ac0acdb496786484d58695be8a82691584f4dc8b989c662cd66f4c74326eb8aacac26ae70b57e0910caec26313998d16fa0553a8c25999d410555131ecc8bd12658539ce3b46ab3c179629b55151947123601254173ad9258cb5c6973c04e13666c35ca94aedc81bc21741781d4a5994d13aa6a5b1bcf29a02317687ba20470f633c0c98fc637fb1e343dda6c86ebbd060bc8f45389087fbfa31f664fe2eb4db888b4d1cc675d1b5653dd65d8b81b1afb7db34e7b40be3baae704552d687bedbf671185e13f70d52a0d429d6dbdd08b578ce962cd79abebcf0521867f0514e5a0c717c987ef6a52ed31df0e1adb6042067fccd546c52c5301ea127b679b73885e6013bbfc3fbd5eb97176f4e385fd04ea118699b8f8b7d57c6c50a3f7d7269186253b718d15e2a9d4ba1a4778249e6e198d06f237c602432056e4891283017763b6614bca00cb250284c6eba138448d89b332e9c1756007ecbc50e7e840865b9ce8dd49e016b4e098a7fe821fc39ab4482c26588138ecbf0019adbe5e200bac4cd62e5cfea1c8723c57a1e76cada1cf295432623b114c4fdfd108b3112bc9c9226b756231c822ba5c5d22923728dd95a216d40234b67b4459491fc1836d073e9c00739e70671e40c69ec974e3a930b18611573d63a8c80227261a4829fb8c5369364eb05c35e4e73251181a6ded730b73d360d08ba48d85b7d5c8c1f0e148e264ee00cfbeed88ee448e6720f2b18e8473b0df38b0e53e0099e4379a31c73b083292bd405481094220ee7ee42923b862dee1e4373c4ddd81fe394778b952407c65020361c2c911b0dd6e0023ff007b4c5ba55159a010b9a181e2e3763bd8fb315bbee480a4d37d8b1bf3c298e1753cb305e864fe1323dc5ee32def5e36ebaf9440c740a7d393feb4eed7a06e279dbd894ebaaeb81434cded5c3fa14e3c36c5e7788ed65972620d7bbe358744f5ad3d87c3dc63de03327e1b4ffc71b648a3bc66f9029ee845f5c01d221f8b9951cd8530eecef8865aaeec91f444ac37a4f36b0f35dba222e420098f2c0a6a4275d7971f52e8666dc7d980c23bdbe2dcab395dbb443ac2a64c057824c29cb95f5396a05d7cc3a2ea47373cea27af95c5907045be525caca0c1ee2c474b9fe5fe2ebfd01719d19c363d4515e620f91186332768ada9c10332f759bc7ba3b0ef3e306206ae009496e9810f5c41b72f1e46e544e0e9a81c06a4442adac97c8974b0d5969e573a87a7941cd03824dd4881c3db6208c26800fcb57a71edb336ccf11da2059cbd07f780af393450782de39e9d37452fdb48b6d62e117a14cc1233568f5fda7fb6beef2203410cc932a97f44129923948809d5f228112520996af42e60c92b301c4adeb534dc94734d255d57aec43f1701ee3e26a4a4739cdf9edac34ccbe179eafc532b14422f8ba05c8427906dc13d62c62ec14175a3330ae71093fc92173bcaf233171eb258b9e17c017356ee8d655c0746404202d670f34b1c22c795d85844b0be6385d1522f4712823d230e1385a357f5d3905e7542594e368218c3529a9e038d80c14efa817faf6da38994db0718cca9b595ad40614b5657233479b6c7226e848001f04ca006701193c985f9608b70352c7b1895750fd5d92a0d34817019e0370347714dd890435222615b3c25b74775e5d3890c3ada8e0683984b22615dbaf72e02bd26f38105d824703a1a5e4e8dcdd7771e05ca5be934b3c37b9e7dac9f3eb8a4b903a82f023e10ee7ed2fe012f30a97c8175c227e2c97d8994bf8332e61d75c72c7d15d215f900f2c598eeeed422673fadc40f29a4fc8b78f75195380118b43d7d40582b40865388c38715c1a58a9a7da050fe048d2f5254543f879902620134144398e76e8fc9897d43a2a46256a7d3658e364810e5d1ba371c494d2c43b479d6173dcb7031c5927a124137d655da03b7e5ed2041a648b7e1d18b7e04f7751691fc602dcb39d18fe49a17f805273c5a967a7b330285125952f1ac19b3810c37f120d319d9625a31c6e634c06e2b1f85126def872c6d7b6a3e38c7acbdb2ea9627380ddd06106bc8ca39ab9d284b281c16065b8875156bca1ca950fc5f26a9be4439404d08b67063c67f94b1f723a2d7038044e44d100837fcd87bf9ee200ef1e87e45416de2dfedc66e131b463b6cafc7ffef96f94c39f3fa389c9fe0008ffe5cb4f8f58d567b1cd8e6d0633abaa8f3f7f5e650e53513ba7a968a5b2f73814e4d9dfbab18fd93ed64d1391c769b4fdf2535ac219d6e8b3f81cd26fded3da6ef31e195a57195af331665f3e67c4a410012d6391544401beddf7af6d7688633d662095f7714ccb60ed12a3c7f1eecbbf48f29f6eb7bca7ff87c6d0745bf24374a04810f886e7d266159dca5e19ba79bf35e33efd11d1edf7a8a0e9389a383d7d4dacf2b5efb7a724d161a0caf10ec7a198d169e88f4376fe3b8546a8c2665d95d13550b4ca0055b4c74396fea9c8da78cac0916c9935f5432c716dd979e510f6118eaf010b5029d695884c9b3deb4b66616823b2a98dc850f6b390cde0fa3f4e79c35ac5266b518af993b5c62ca83e64f5386445d73577250e9d24c1301230209eddfeb9cdbf31dfdc7ffa2fa1067d8e'),
	('kai', '2024-03-04', '\x789cdd584d6fe33812fd2b842f7b51047e7ff8b287050698c39e662f8b6060d012650b962543923b1b34e6bfef2bc9b29db491ee99ee06161b24b644168bc55755af8af9bc3a0fa9dfd4e56afdbc3ac47a957df7e7efd92a0e9bae228d924bfdc4d513d798fc712ffefb5f60651fdb038ce499c864a6329d99ecee1902332a5b53550577a54a581e9c554afb6d4a02fab68e9b684c152a197c9292fe626524a6b4548673278b10857146175ca6146485a95216ca69994ab175dbc2a6ca55dba83529c497ac5230c669536c5569b0e3569b92f62a2ad851b854952e6d6399aa2835d6634ab9c48bd26db7658a4185922b29ac49136430daf3cac1646d5552016b2a970299c14be3a2e05a16da96b212265ae30bb2907bef9c28854f95adb875d6e99014e7b4579455a55c69a52f9c3385b0a5e695270b13c722695419dc36f80a0a741983e484f5d89dea82d01cc6741a20fc73beb1d3a16e27b7edbad860bc4f453cd169fbfa53eaf150ec63bb4b7818fb7ab79b865ef671dcd474705ab439f5ddae4fc3f0275763ef9754eff623761739cf786e0c7d046eb510817b2d001a0d09fc71b37ce83b49a7850ada0423ac566f25a1be4a713cc3326cf0bc7a89cd017b3ee3f7e1f3fde0576448752c46d2fb7975eccab45ae3aba7636ee3909abac5086cf73eb716b12584f5d20283d8ef128e6b9de4307146a7802c0cb75a22554c70dc19e154b66aba97d5da38ce432e820ec24093c1f81e90418577d6e742098370e39afc197ba87e4b00895c7b1d12148f657c85dd2e5b9d40637859ad839d8d390f6772e632ec83d7390fda69ad8db4dc43dd7f4ea91813858bf7cae6dc5aaf2547825b99415ee6362887c319247306937d1e3cd7da4b2f947410e136876b9532522bb82e0bda86dc590105ce78a9320f3fe64a1bcd8d72ca1a2cf24140af819bb5840c39b6a98f350edb9e9b061c508c75d7aed69f57e3eb895cd1a439f6e2b13bb704b7522e57022c012095e702c07710010e22870141046f2c57c2c1b46bd440d1e46d40bb8f93de31eef0f6293667bc8dfd39cd59b45a2b822fc5027e81b365ae1514228a5d50f04c8365eb2a3603e49b140fd797b13ea6e510fbee4cf6cc2fd8b0bfce14e7eb49cb385e875fe2557c72dc75bcebc7fdfcf207d1c84beccb65ae7b69374b0c5eb64d4db9a9ba1e2108e17d3d6c5e523a2ca7eb4ea9bdeed2c461dc74e7b1e86e56d3d8f23ca623626749b879ffcfefc2523e71f12e2ce5932472bd45a3903c4734488407f0e3013995aaee860751ceb039d219f8e56d7ada26b245707832579e66baf20af53ec566dcbfce0723bbbecdc9cb2977d30ea9aa10fe8f7d4cc92abc3539d79c4b2fb5e6ce2ec98a6c08b957c13ac591dc41d8257288f7a6c7cd07caebe3094e5d9802196639267c40090ccb3967872da9b0b051b7fd5477e761996e103f0d40d084c01c4c37be50ab1bd20ec622e7a0b01a914a780fa0087da5f3b501c628d7cb8fb2983bc1d34489c8cf730baa682278b07c2c7b6e2f417bf1cf16995ac6fef5e6e4dba14e1478978c9fc41ffaefe2b18b3e62b9cd4b4d9920c0755d556dc63e1687654cde89749460c2bf979a86f95f8d9547e84e293b516dddc2e7b1bcf8ff03d7c3a1134c5707dc0333f3dc35a4df16a22f6acdd06daa0871e06f6d0eaa9d116852052975978182ab79c542f79bbbe4c40c78d85994681940e077258c07819ac4bd74de4b69c25493468a3ec4d59eba8c6faf52f3b9299aa0d0e5543b14d7b9f119fa2f8b019ba16cb95c48ea9e0143a4a80c28b4680d9c21e2eb1033e3d8a4bba0f9bf2423ee50c4b4a21e28a064a3622e6c84aa2738e1656d9041ddd8889bdc79145d54588e70fb888d1e687f4f4770b80996d8cd5929fe1221a94784e4ee08e9eaf585912edebf31d29307d46806af3f1f30d223d96f63a4cbe4f75252784049ea3d2549fe7329c92d9424de5012bfa7a4a74701b090d2d5076fb0b96725009f3ed5659a6205bdf2a96bea0290ae62194f23ae08d786549939040000ee105d5f929f6458064900498dae14f4832b199a4eaf95121ebb9f3697e3a25196cae2c62960b452b8be814ca8d76bcec776008ef5a49474a253ac0b74bb6f0b9592399716edb041cb6efc149557ed2ed7e8c1b5e3c2004254f7f484706c539a4c056af26719fb0e157d09945d47d70cfd35dcc2c5141bb8c42d5a0525c007eace14917bc9c10672b2c4085cb5ff247088038fb606554a180dc6366f90a3861e1008a33cb1a8501f42f703ed45f81d712f9d6ac3f3eadf68b1195134a3469751a3bb6668733867d36598450613321677919281c5962d1510627c11cbd9bffa57a618311a2d8026a426165326660c7cc522c863643657d73588f35f5bf64bdaf6e7d8b3d7eecc2e458b54a3c8bcb3801d637f6063c78e290ec87306b447ecd8d246b379399bce4385861661f781097e3b0d6d79fffb5bc750fe593dfe6df872cb9cfd331e122649c5d56a86db53ddb0dfbab605adc0acb624d32f200242d4bd9cfda33b3725432cb2618fbac080fe096661045874e3dfdfd941d7fe228eb1e976e4948490a184db8a5c395612213c18bafffdcaf4f48f2a64c2f188c23e5d55a752337dcc0cf5e5e78793d3e7a4340e54ca9e714f4a53f400c9cb3f4d6864f24457317a06a46bf87044a91ad8f4df0a78f085816879c69afa00b78bdcf1cbca211e133b75753b4e5e3cc67242ef4d8fb428435fc3e6be668e34b604f88f12f9ca51349f8f82c22f6e47b1764515040134b0a2eb9aa712574dd260f99c2255df1ddf1ee87fece0bffff15f717c558b');


--
-- Data for Name: insights; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.insights VALUES
	('ana', '2024-03-11', 0, '50f6ad8774279bd07f95c4a2', 'steps', 'goal_review', 0.95, '[]', '{"mode":"more","target":63000.0,"baseline":59345.32439820309,"actual":62551.649999999994,"outcome":"improved","past_limit":false,"start":"2024-03-04","days_recorded":6,"actuals":[8036.76,7526.54,null,10606.02,7765.08,10180.41,9500.89],"weather":null,"too_little":false,"away":false,"streak":0,"on":"2024-03-11"}', '{"days_recorded":6}', 'Il s’en est fallu de peu : vous avez fait 8 940 pas par jour la semaine dernière, pour un objectif de 9 000 pas.', 'e8916005b1.37 fr', true, 'closes a goal'),
	('ana', '2024-03-11', 1, '641497e295f7b415035b1929', 'steps', 'goal', 1, '["walk"]', '{"mode":"more","baseline":61745.081059578166,"target":65800.0,"chance":0.16721630455209457,"low":56140.454715034175,"high":67349.70740412216,"start":"2024-03-11","end":"2024-03-17","days":7,"per_day":9400.0,"usual_per_day":8820.725865654023,"expected":[8902.725279038908,8775.588019236686,8968.286042258205,8864.92139976828,8592.52318672652,8827.254693663966,8813.78243888561],"limit":null,"action":{"type":"lever","amount":5621.686615305953,"covers":1.38638692854391,"feature":"walk","shape":"tag","value":true,"step":3.0,"each":1873.8955384353176,"lag":false,"leak":false,"time":null,"hours":null,"share":null,"cut":null,"date":null,"was":null,"usual":null,"worth":null},"toward":null,"own_target":null,"held_for":0,"this_week":true,"opens":null,"last_outcome":"improved","last":{"mode":"more","target":63000.0,"baseline":59345.32439820309,"actual":62551.649999999994,"outcome":"improved","past_limit":false,"start":"2024-03-04","days_recorded":6,"actuals":[8036.76,7526.54,null,10606.02,7765.08,10180.41,9500.89],"weather":null,"too_little":false,"away":false,"streak":0,"on":"2024-03-11"},"temperatures":null}', '{"policy":"adaptive","days":41}', 'En avant : 9 400 pas !', 'e8916005b1.37 fr', true, 'the week''s goal'),
	('ana', '2024-03-13', 2, '1a7962a4b54a681535fd58fc', 'steps', 'goal_progress', 0.05, '[]', '{"mode":"more","target":65800.0,"so_far":16297.470000000001,"days_left":5,"per_day":9910.0,"expected_per_day":8659.360880397493,"chance":0.04225370732815814,"status":"behind","start":"2024-03-11","end":"2024-03-17","actuals":[8558.43,7739.04],"average":8148.735000000001,"too_little":false}', '{"days_recorded":2,"days_gone":2}', 'Ce que l’objectif demande désormais : 9 910 pas par jour, contre 8 150 pas jusqu’ici.', 'e8916005b1.37 fr', false, 'matters too little for a message'),
	('ana', '2024-03-13', 3, 'e898f589aa23ba21849f5956', 'steps', 'best_condition', 0.05, '["walk"]', '{"when":[{"feature":"walk","values":[true]}],"expected":9906.020714285713,"usual":8644.937441860466,"per":"day"}', '{"days_matching":14,"days":43,"z":8.287609318040282}', 'Votre point fort, c’est les jours où vous sortez marcher : 9 900 pas par jour, pour une moyenne de 8 600 pas. Misez dessus.', 'e8916005b1.37 fr', false, 'matters too little for a message'),
	('ana', '2024-03-13', 4, '9f3f1a6b6ff8bad7d62ed71d', 'steps', 'trigger', 0.05, '["walk"]', '{"feature":"walk","value":false,"days_with":29,"off_track_with":15,"days_without":14,"off_track_without":0}', '{"p_value":0.0005118286822859307,"needed":0.02}', 'Votre nombre de pas baisse souvent les jours sans sortie à pied : 15 fois sur 29, contre aucune sur 14 sinon. Un plan pour la prochaine fois ?', 'e8916005b1.37 fr', false, 'matters too little for a message'),
	('ana', '2024-03-13', 5, 'e87ef2f7c0ebd8ddecb04f4e', 'steps', 'what_if', 0.05, '["walk"]', '{"feature":"walk","shape":"tag","value":null,"lag":0,"date":"2024-03-12","was":0.0,"instead":1.0,"effect":1845.1355026971796,"actual":7739.04,"good":true,"lever":true}', '{"days":43,"t":7.97042873178043,"p_value":7.287119461707782e-10,"columns_tried":2}', 'Hier aurait pu faire 9 600 pas : les jours où vous sortez marcher, vous faites environ 1 800 pas de plus. À essayer ?', 'e8916005b1.37 fr', false, 'matters too little for a message'),
	('kai', '2024-03-13', 0, 'a058a4a1915c1f252ec65e5d', 'steps', 'milestone', 0.4, '[]', '{"amount":100000.0,"date":"2024-03-12","days":12,"days_before":11}', '{}', 'Yesterday took your März past 100.000 steps, in 12 days of tracking.', 'e8916005b1.37 de', true, 'the best of the day: matters 0.40, new 0.75, liked 1.40'),
	('kai', '2024-03-13', 1, 'a3ae21aeed7ffd29962e6930', 'steps', 'change', 0.1, '[]', '{"date":"2024-03-12","before":7443.33,"after":8314.65,"change":871.3199999999997,"parts":[],"unexplained":871.3199999999997,"unusual":false,"boundary":null,"good":true,"past_limit":false}', '{"typical_unexplained":504.4704312712903}', '8.310 steps yesterday, after 7.440 steps the day before.', 'e8916005b1.37 de', false, 'matters too little for a message'),
	('kai', '2024-03-13', 2, '56cd3b5f954adeffaf3a5200', 'steps', 'driver', 0.5912686599931651, '["walk"]', '{"feature":"walk","shape":"tag","value":null,"lag":0,"effect":2090.761352508329,"low":1870.8506392049605,"high":2310.672065811697,"step":1.0,"step_effect":2090.761352508329,"importance":0.941791066621101,"good":true,"action":"more","obvious":true,"lately":4}', '{"days":44,"t":8.832124609774127,"p_value":3.9906178710294775e-11,"columns_tried":2}', 'You tend to take about 2.100 more steps on days with a walk. After 4 in the last week, could you plan 5 for the next?', 'e8916005b1.37 de', false, 'in its cool-down of 84 days from 2024-03-11'),
	('kai', '2024-03-13', 3, '3a362e267dbb37f05087cf6c', 'steps', 'goal_progress', 0.05, '[]', '{"mode":"more","target":67200.0,"so_far":15757.98,"days_left":5,"per_day":10300.0,"expected_per_day":9022.332621824451,"chance":0.04369172298343427,"status":"behind","start":"2024-03-11","end":"2024-03-17","actuals":[7443.33,8314.65],"average":7878.99,"too_little":false}', '{"days_recorded":2,"days_gone":2}', 'At 7.880 steps a day so far, this week''s goal is a stretch. A small change is still worth it.', 'e8916005b1.37 de', false, 'matters too little for a message'),
	('kai', '2024-03-13', 4, 'd005f9e783c510ac75a0b495', 'steps', 'trigger', 0.05, '["walk"]', '{"feature":"walk","value":false,"days_with":22,"off_track_with":15,"days_without":22,"off_track_without":0}', '{"p_value":7.41780698965117e-7,"needed":0.02}', 'One to plan for: on days without a walk, your step count ran low 15 times out of 22. Decide the evening before what you''ll do differently.', 'e8916005b1.37 de', false, 'matters too little for a message'),
	('kai', '2024-03-13', 5, '2eb118ebd05c5ac5b598c372', 'steps', 'what_if', 0.05, '["walk"]', '{"feature":"walk","shape":"tag","value":null,"lag":0,"date":"2024-03-12","was":0.0,"instead":1.0,"effect":2090.761352508329,"actual":8314.65,"good":true,"lever":true}', '{"days":44,"t":8.832124609774127,"p_value":3.9906178710294775e-11,"columns_tried":2}', 'One change could have made yesterday about 10.000 steps: on days with a walk, you tend to take about 2.100 more steps. Try it today?', 'e8916005b1.37 de', false, 'matters too little for a message'),
	('lea', '2024-03-13', 0, 'b4706ffb87cd8cd21e374186', 'steps', 'goal', 1, '["walk"]', '{"mode":"more","baseline":62725.028450602986,"target":67200.0,"chance":0.14995057914773258,"low":57011.91844773902,"high":68438.13845346695,"start":"2024-03-13","end":"2024-03-17","days":5,"per_day":9600.0,"usual_per_day":8960.718350086141,"expected":[8983.875996877405,8623.512443742215,8778.889088862075,9449.639124775736,8967.67509617327,8744.256110174081,8635.413222412544],"limit":null,"action":{"type":"lever","amount":3757.4141447423026,"covers":1.1755113400325505,"feature":"walk","shape":"tag","value":true,"step":2.0,"each":1878.7070723711513,"lag":false,"leak":false,"time":null,"hours":null,"share":null,"cut":null,"date":null,"was":null,"usual":null,"worth":null},"toward":null,"own_target":null,"held_for":0,"this_week":true,"opens":null,"last_outcome":null,"last":null,"temperatures":null}', '{"policy":"adaptive","days":44}', 'Your goal until Sonntag: 9.600 steps a day, against an expected 9.000 steps. 2 more days with a walk would do it: about 3.800 steps.', 'e8916005b1.37 de', true, 'the week''s goal'),
	('ana', '2024-03-11', 2, '273d5b04ac2919eaa834a952', 'steps', 'driver', 0.589790554397015, '["walk"]', '{"feature":"walk","shape":"tag","value":null,"lag":0,"effect":1873.8955384353176,"low":1608.7833836005843,"high":2139.007693270051,"step":1.0,"step_effect":1873.8955384353176,"importance":0.9319370293134335,"good":true,"action":"more","obvious":true,"lately":null}', '{"days":41,"t":7.930314448799621,"p_value":1.1728819187958147e-9,"columns_tried":2}', 'Les jours où vous sortez marcher, vous faites environ 1 900 pas de plus. Et si vous sortiez marcher aujourd’hui ?', 'e8916005b1.37 fr', false, 'the same point was made on 2024-03-11'),
	('ana', '2024-03-11', 3, 'f4691fe79b594fb725e5e83a', 'steps', 'change', 0.1, '[]', '{"date":"2024-03-10","before":10180.41,"after":9500.89,"change":-679.5200000000004,"parts":[],"unexplained":-679.5200000000004,"unusual":false,"boundary":null,"good":false,"past_limit":false}', '{"typical_unexplained":537.2578214558725}', 'Hier, vous avez fait 9 500 pas, environ 680 pas de moins que la veille.', 'e8916005b1.37 fr', false, 'matters too little for a message'),
	('ana', '2024-03-11', 4, 'f1235634b29b613a6382c495', 'steps', 'best_condition', 0.05, '["walk"]', '{"when":[{"feature":"walk","values":[true]}],"expected":9906.020714285713,"usual":8669.14243902439,"per":"day"}', '{"days_matching":14,"days":41,"z":8.180711561376299}', 'Vous marchez en général le plus les jours où vous sortez marcher : environ 9 900 pas par jour, contre 8 700 pas en moyenne.', 'e8916005b1.37 fr', false, 'matters too little for a message'),
	('ana', '2024-03-11', 5, '1a6a3bdf0ec12d4f7a8d0f41', 'steps', 'trigger', 0.05, '["walk"]', '{"feature":"walk","value":false,"days_with":27,"off_track_with":15,"days_without":14,"off_track_without":0}', '{"p_value":0.0002740538634078882,"needed":0.02}', 'Votre nombre de pas baisse souvent les jours sans sortie à pied : 15 fois sur 27, contre aucune sur 14 sinon. Un plan pour la prochaine fois ?', 'e8916005b1.37 fr', false, 'matters too little for a message'),
	('ana', '2024-03-11', 6, '82fca311904c275a43aad7f3', 'steps', 'what_if', 0.05, '["walk"]', '{"feature":"walk","shape":"tag","value":null,"lag":0,"date":"2024-03-10","was":1.0,"instead":0.0,"effect":-1845.7457688246989,"actual":9500.89,"good":false,"lever":true}', '{"days":41,"t":7.930314448799621,"p_value":1.1728819187958147e-9,"columns_tried":2}', 'Les jours où vous sortez marcher, vous faites environ 1 800 pas de plus. Sans cela, hier aurait pu faire 7 700 pas.', 'e8916005b1.37 fr', false, 'matters too little for a message'),
	('kai', '2024-03-11', 0, '552b7da50014c163c216c686', 'steps', 'goal', 1, '[]', '{"mode":"more","baseline":63920.1380646215,"target":67200.0,"chance":0.21186902954793108,"low":58360.64843899043,"high":69479.62769025257,"start":"2024-03-11","end":"2024-03-17","days":7,"per_day":9600.0,"usual_per_day":9131.448294945929,"expected":[9014.237742676134,9088.705700262883,9404.470190770426,9032.33182260484,9683.078710747151,8608.852480314174,9088.461417245879],"limit":null,"action":{"type":"day","amount":1476.788294945929,"covers":0.45025928653167663,"feature":null,"shape":null,"value":null,"step":null,"each":null,"lag":false,"leak":false,"time":null,"hours":null,"share":null,"cut":null,"date":"2024-03-09","was":7654.66,"usual":9131.448294945929,"worth":null},"toward":null,"own_target":null,"held_for":0,"this_week":true,"opens":null,"last_outcome":"improved","last":{"mode":"more","target":67200.0,"baseline":62888.66321116826,"actual":64450.69,"outcome":"improved","past_limit":false,"start":"2024-03-04","days_recorded":7,"actuals":[8087.27,8304.58,10467.26,9607.12,10052.82,7654.66,10276.98],"weather":null,"too_little":false,"away":false,"streak":0,"on":"2024-03-11"},"temperatures":null}', '{"policy":"adaptive","days":42}', 'The week ended at 9.210 steps a day. Aim for 9.600 steps a day this week. Avoid one day like Samstag, at 7.700 steps, and you gain 1.500 steps. Try getting off a stop early.', 'e8916005b1.37 de', true, 'the week''s goal'),
	('kai', '2024-03-11', 1, '38712744d740b7772eb71417', 'steps', 'driver', 0.5910929785863458, '["walk"]', '{"feature":"walk","shape":"tag","value":null,"lag":0,"effect":2090.2900865059346,"low":1868.605378617189,"high":2311.9747943946804,"step":1.0,"step_effect":2090.2900865059346,"importance":0.940619857242305,"good":true,"action":"more","obvious":true,"lately":4}', '{"days":42,"t":8.798209518276265,"p_value":6.771195827238999e-11,"columns_tried":2}', 'On days with a walk, you tend to take about 2.100 more steps. You had 4 of those in the last week: which day could be the next?', 'e8916005b1.37 de', true, 'the best of the day: matters 0.59, new 0.54, liked 1.65'),
	('kai', '2024-03-11', 2, '2fd144f14fa482af58731c56', 'steps', 'goal_review', 0.95, '[]', '{"mode":"more","target":67200.0,"baseline":62888.66321116826,"actual":64450.69,"outcome":"improved","past_limit":false,"start":"2024-03-04","days_recorded":7,"actuals":[8087.27,8304.58,10467.26,9607.12,10052.82,7654.66,10276.98],"weather":null,"too_little":false,"away":false,"streak":0,"on":"2024-03-11"}', '{"days_recorded":7}', 'Last week you took 9.210 steps a day, against a goal of 9.600 steps. Some weeks go that way, and this one is a fresh start.', 'e8916005b1.37 de', false, 'it is told inside the next goal'),
	('kai', '2024-03-11', 3, '92b44f5ca74297c2c168eff5', 'steps', 'change', 0.05, '["walk"]', '{"date":"2024-03-10","before":7654.66,"after":10276.98,"change":2622.3199999999997,"parts":[{"feature":"walk","amount":2090.2901488014336,"moved":1.0,"is_number":false,"value":null,"lag":0}],"unexplained":532.0298511985661,"unusual":false,"boundary":{"feature":"walk","values":[true]},"good":true,"past_limit":false}', '{"typical_unexplained":501.46801915526777}', 'Your step count rose by 2.600 steps yesterday, to 10.300 steps. On days with a walk, you tend to take about 2.100 more steps.', 'e8916005b1.37 de', false, 'matters too little for a message'),
	('kai', '2024-03-11', 4, '30bb431c6db23cb9c0582671', 'steps', 'trigger', 0.05, '["walk"]', '{"feature":"walk","value":false,"days_with":20,"off_track_with":14,"days_without":22,"off_track_without":0}', '{"p_value":7.332544840344834e-7,"needed":0.02}', 'If your step count slips, it''s most likely on days without a walk, as it has 14 times in 20.', 'e8916005b1.37 de', false, 'matters too little for a message'),
	('kai', '2024-03-11', 5, 'bff78b827e5ccf488f306914', 'steps', 'what_if', 0.05, '["walk"]', '{"feature":"walk","shape":"tag","value":null,"lag":0,"date":"2024-03-10","was":1.0,"instead":0.0,"effect":-2090.2900865059346,"actual":10276.98,"good":false,"lever":true}', '{"days":42,"t":8.798209518276265,"p_value":6.771195827238999e-11,"columns_tried":2}', '10.300 steps yesterday, and your choices helped: on days with a walk, you tend to take about 2.100 more steps.', 'e8916005b1.37 de', false, 'matters too little for a message'),
	('ana', '2024-03-13', 0, '72aec181f9a0440084f358ba', 'steps', 'driver', 0.5880413806124887, '["walk"]', '{"feature":"walk","shape":"tag","value":null,"lag":0,"effect":1860.7355803684331,"low":1599.9376390612103,"high":2121.5335216756557,"step":1.0,"step_effect":1860.7355803684331,"importance":0.920275870749924,"good":true,"action":"more","obvious":true,"lately":null}', '{"days":43,"t":7.97042873178043,"p_value":7.287119461707782e-10,"columns_tried":2}', 'Voici votre meilleur levier : les jours où vous sortez marcher, vous faites environ 1 900 pas de plus. Essayez deux fois cette semaine.', 'e8916005b1.37 fr', false, 'the same point was made on 2024-03-11'),
	('ana', '2024-03-13', 1, '6918bbeaaea80ff34dbf1c33', 'steps', 'change', 0.1, '[]', '{"date":"2024-03-12","before":8558.43,"after":7739.04,"change":-819.3900000000003,"parts":[],"unexplained":-819.3900000000003,"unusual":false,"boundary":null,"good":false,"past_limit":false}', '{"typical_unexplained":542.1718221611449}', 'Votre nombre de pas a baissé hier : 7 740 pas, contre 8 560 pas la veille.', 'e8916005b1.37 fr', false, 'matters too little for a message'),
	('lea', '2024-03-13', 1, 'eb041e0917ad9b0577de0707', 'steps', 'shift', 0.7734686757239859, '[]', '{"since":"2024-03-05","before":8278.294166666667,"after":9528.07375,"good":true,"past_limit":false,"maybe_away":false,"spikes":0,"hours":[],"feature":null,"weather":null,"colder":false,"worth":null}', '{"days_before":36,"days_since":8,"t":3.8767757256414295}', 'That''s a real change: 9.500 steps a day since Dienstag 5 März, up from 8.300 steps. Whatever you began then, keep it.', 'e8916005b1.37 de', true, 'the best of the day: matters 0.77, new 1.00, liked 1.70'),
	('lea', '2024-03-13', 2, '5921f953e2c1d0eaecd104d0', 'steps', 'record', 0.6541666666666667, '[]', '{"span":"week","date":"2024-03-10","amount":65339.89,"previous":60522.25000000001,"days":35,"usual":59538.687727272736}', '{"days_compared":35}', 'The week to Sonntag beat each of the 5 weeks before it, at 9.330 steps a day. What would you keep from it?', 'e8916005b1.37 de', false, 'the day''s allowance went to another insight: matters 0.65, new 1.00, liked 1.70'),
	('lea', '2024-03-13', 3, 'c42a6ac5d27c23e74f29cb71', 'steps', 'driver', 0.5831559426270854, '["walk"]', '{"feature":"walk","shape":"tag","value":null,"lag":0,"effect":1878.7070723711513,"low":1622.9498897419196,"high":2134.4642550003828,"step":1.0,"step_effect":1878.7070723711513,"importance":0.8877062841805686,"good":true,"action":"more","obvious":true,"lately":5}', '{"days":44,"t":7.325393335488251,"p_value":4.995853831564512e-9,"columns_tried":2}', 'You tend to take about 1.900 more steps on days with a walk. After 5 in the last week, could you plan 6 for the next?', 'e8916005b1.37 de', false, 'the same point was made on 2024-03-13'),
	('lea', '2024-03-13', 4, 'b767f0e4df4c4a42083497cb', 'steps', 'milestone', 0.4, '[]', '{"amount":100000.0,"date":"2024-03-11","days":11,"days_before":12}', '{}', 'You passed 100.000 steps for März on Montag, in 1 day fewer than last month.', 'e8916005b1.37 de', false, 'the day''s allowance went to another insight: matters 0.40, new 1.00, liked 1.70'),
	('lea', '2024-03-13', 5, '7892cc271c21332abf3d37bb', 'steps', 'best_condition', 0.05, '["walk"]', '{"when":[{"feature":"walk","values":[true]}],"expected":9894.10153846154,"usual":8505.52681818182,"per":"day"}', '{"days_matching":13,"days":44,"z":8.957330117725775}', 'You tend to take the most steps on days with a walk: about 9.900 steps a day, against your average of 8.500 steps.', 'e8916005b1.37 de', false, 'matters too little for a message'),
	('lea', '2024-03-13', 6, '8cbae557274e90c5b6774ac2', 'steps', 'change', 0.05, '["walk"]', '{"date":"2024-03-12","before":10184.53,"after":8106.79,"change":-2077.7400000000007,"parts":[{"feature":"walk","amount":-1888.064317720506,"moved":-1.0,"is_number":false,"value":null,"lag":0}],"unexplained":-189.6756822794946,"unusual":false,"boundary":{"feature":"walk","values":[false]},"good":false,"past_limit":false}', '{"typical_unexplained":447.8358931940504}', 'Yesterday you took about 2.100 fewer steps than the day before. On days without a walk, you tend to take about 1.900 fewer steps.', 'e8916005b1.37 de', false, 'matters too little for a message'),
	('lea', '2024-03-13', 7, 'abbbe77cc38b54af34016b3b', 'steps', 'trigger', 0.05, '["walk"]', '{"feature":"walk","value":false,"days_with":31,"off_track_with":15,"days_without":13,"off_track_without":0}', '{"p_value":0.001307198822088215,"needed":0.02}', 'Your step count often runs low on days without a walk: 15 times in 31, against none in 13 otherwise. What''s your plan for the next one?', 'e8916005b1.37 de', false, 'matters too little for a message'),
	('lea', '2024-03-13', 8, '71d436d085348d0b35991a8e', 'steps', 'what_if', 0.05, '["walk"]', '{"feature":"walk","shape":"tag","value":null,"lag":0,"date":"2024-03-12","was":0.0,"instead":1.0,"effect":1893.3181747187898,"actual":8106.79,"good":true,"lever":true}', '{"days":44,"t":7.325393335488251,"p_value":4.995853831564512e-9,"columns_tried":2}', 'Yesterday: 8.110 steps. On days with a walk, you tend to take about 1.900 more steps. Could you fit in a walk today?', 'e8916005b1.37 de', false, 'matters too little for a message'),
	('lea', '2024-03-13', 9, 'b2038a72c45a7ae483119867', 'steps', 'worst_condition', 0.05, '["walk"]', '{"when":[{"feature":"weekday","values":[0,1,2,3]},{"feature":"walk","values":[false]}],"expected":7753.802105263159,"usual":8505.52681818182,"per":"day"}', '{"days_matching":19,"days":44,"z":3.3526642667267073}', 'Your step count has the most room from Montag to Donnerstag without a walk, when it runs at 7.800 steps a day instead of 8.500 steps.', 'e8916005b1.37 de', false, 'matters too little for a message');


--
-- Data for Name: keys; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.keys VALUES
	('9a8a98eb', '2aaa00b49449c349ab9f368326f6ea8cf4ad27d55e7edf3c24cc1122ff22ccf3', 'backend', '', '2027-01-02 15:30:28.705083+00', NULL),
	('8ba4eaf5', '7684cda01d2567fb5f51a3a19228f11497edab4872bacd09861d52ce368c0083', 'operator', '', '2027-01-02 15:30:28.780916+00', NULL),
	('6ff76111', '3ae91b84d093479a144411f5eb949af5011ddb91a5f8ca10d3e3b5890b38ab41', 'writer', '', '2027-01-02 15:30:28.895136+00', NULL),
	('5b591e9e', '57f64c65a34bff8da74327fbe66a46cc90de728ebfe7c3d845c0772afd5eb977', 'console', '', '2027-01-02 15:30:55.539151+00', NULL);


--
-- Data for Name: measurements; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: message_tombstones; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: messages; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.messages VALUES
	(4, '4ab1b2e303c02fa785ffbb9f', 'kai', '2024-03-04', 'daily 1', 'steps', 'recap', '2024-02-01', 'b705a55f9f298e228e22af52', '[]', '{"start":"2024-02-01","end":"2024-02-29","per_day":9120.627241379309,"before":null,"goals_met":0,"goals":0,"best":10560.38,"good":false,"healthy":true}', 'In Februar you averaged 9.120 steps a day, a mark to measure next month against. Your best day was 10.600 steps.', 'de', 'de/recap#average', 'the best of the day: matters 0.55, new 1.00, liked 1.70', 'queued', '2024-03-04 00:00:00+00', '2024-03-04 07:00:00+00', '2024-03-04 20:00:00+00', NULL, 'Your month in review', '', '2024-03-03 17187ffbb5e9', false),
	(5, '3debd49035b331289d8c167f', 'ana', '2024-03-08', 'daily 1', 'steps', 'goal_progress', '2024-03-04:behind', '670f0b6e83eb14fdc7589c8c', '[]', '{"mode":"more","target":63000.0,"so_far":26169.32,"days_left":3,"per_day":9280.0,"expected_per_day":8670.593602810899,"chance":0.21101744814836765,"status":"behind","start":"2024-03-04","end":"2024-03-10","actuals":[8036.76,7526.54,null,10606.02],"average":8723.106666666667,"too_little":false}', 'Votre objectif reste à portée avec 9 280 pas par jour. Un petit trajet à pied, peut-être ?', 'fr', 'fr/goal_progress#within-reach', 'the best of the day: matters 0.40, new 0.91, liked 1.66', 'queued', '2024-03-04 00:00:00+00', '2024-03-08 07:00:00+00', '2024-03-08 20:00:00+00', NULL, 'Votre semaine en cours', 'steps.short_trip', '2024-03-07 1e7b1d141209', false),
	(6, '96c9f2627da6001265c9f3f8', 'kai', '2024-03-08', 'daily 1', 'steps', 'goal_progress', '2024-03-04:behind', '37e0cd7bbdea939d032165e4', '[]', '{"mode":"more","target":67200.0,"so_far":36466.23,"days_left":3,"per_day":10300.0,"expected_per_day":9100.454766412913,"chance":0.0917680827882259,"status":"behind","start":"2024-03-04","end":"2024-03-10","actuals":[8087.27,8304.58,10467.26,9607.12],"average":9116.5575,"too_little":false}', 'So far it''s 9.120 steps a day. Make it 10.300 steps until Sonntag, and your goal is met. Could one short trip be on foot?', 'de', 'de/goal_progress#what-it-takes', 'the best of the day: matters 0.40, new 0.91, liked 1.66', 'queued', '2024-03-04 00:00:00+00', '2024-03-08 07:00:00+00', '2024-03-08 20:00:00+00', NULL, 'Your week so far', 'steps.short_trip', '2024-03-07 941f1dfd7faa', false),
	(7, '19eb344b4485149df89f6a51', 'ana', '2024-03-11', 'goal_review steps', 'steps', 'goal_review', '2024-03-04', '50f6ad8774279bd07f95c4a2', '[]', '{"mode":"more","target":63000.0,"baseline":59345.32439820309,"actual":62551.649999999994,"outcome":"improved","past_limit":false,"start":"2024-03-04","days_recorded":6,"actuals":[8036.76,7526.54,null,10606.02,7765.08,10180.41,9500.89],"weather":null,"too_little":false,"away":false,"streak":0,"on":"2024-03-11"}', 'Il s’en est fallu de peu : vous avez fait 8 940 pas par jour la semaine dernière, pour un objectif de 9 000 pas.', 'fr', 'fr/goal_review#nearly', 'closes a goal', 'queued', '2024-03-04 00:00:00+00', '2024-03-11 07:00:00+00', '2024-03-11 20:00:00+00', NULL, 'Le bilan de votre semaine', '', '2024-03-10 db7479b741bb', false),
	(8, '64deeb2670b401a734786469', 'ana', '2024-03-11', 'goal steps', 'steps', 'goal', '2024-03-11', '641497e295f7b415035b1929', '["walk"]', '{"mode":"more","baseline":61745.081059578166,"target":65800.0,"chance":0.16721630455209457,"low":56140.454715034175,"high":67349.70740412216,"start":"2024-03-11","end":"2024-03-17","days":7,"per_day":9400.0,"usual_per_day":8820.725865654023,"expected":[8902.725279038908,8775.588019236686,8968.286042258205,8864.92139976828,8592.52318672652,8827.254693663966,8813.78243888561],"limit":null,"action":{"type":"lever","amount":5621.686615305953,"covers":1.38638692854391,"feature":"walk","shape":"tag","value":true,"step":3.0,"each":1873.8955384353176,"lag":false,"leak":false,"time":null,"hours":null,"share":null,"cut":null,"date":null,"was":null,"usual":null,"worth":null},"toward":null,"own_target":null,"held_for":0,"this_week":true,"opens":null,"last_outcome":"improved","last":{"mode":"more","target":63000.0,"baseline":59345.32439820309,"actual":62551.649999999994,"outcome":"improved","past_limit":false,"start":"2024-03-04","days_recorded":6,"actuals":[8036.76,7526.54,null,10606.02,7765.08,10180.41,9500.89],"weather":null,"too_little":false,"away":false,"streak":0,"on":"2024-03-11"},"temperatures":null}', 'En avant : 9 400 pas !', 'fr', 'fr/goal#main', 'the week''s goal', 'queued', '2024-03-04 00:00:00+00', '2024-03-11 07:00:00+00', '2024-03-11 20:00:00+00', NULL, 'Objectif : votre nombre de pas', '', '2024-03-10 db7479b741bb', false),
	(1, '5f2728c265cf18945495c488', 'ana', '2024-03-04', 'goal steps', 'steps', 'goal', '2024-03-04', '69aece060a018e5c0663f702', '["walk"]', '{"mode":"more","baseline":59345.32439820309,"target":63000.0,"chance":0.1806468446018249,"low":53975.01289272776,"high":64715.63590367842,"start":"2024-03-04","end":"2024-03-10","days":7,"per_day":9000.0,"usual_per_day":8477.903485457584,"expected":[8436.775577214452,8462.548554009663,8657.591355486678,8502.116597101929,8386.236774087789,8437.263463017436,8462.792077285143],"limit":null,"action":{"type":"lever","amount":5308.957503795857,"covers":1.4526480821404724,"feature":"walk","shape":"tag","value":true,"step":3.0,"each":1769.6525012652855,"lag":false,"leak":false,"time":null,"hours":null,"share":null,"cut":null,"date":null,"was":null,"usual":null,"worth":null},"toward":null,"own_target":null,"held_for":0,"this_week":true,"opens":null,"last_outcome":null,"last":null,"temperatures":null}', 'En avant : 9 000 pas !', 'fr', 'fr/goal#main', 'the week''s goal', 'sent', '2024-03-04 00:00:00+00', '2024-03-04 07:00:00+00', '2024-03-04 20:00:00+00', '2024-03-04 08:00:00+00', 'Objectif : votre nombre de pas', '', '2024-03-03 c30f482e1128', true),
	(2, '822c7764af19521227fcc788', 'ana', '2024-03-04', 'daily 1', 'steps', 'recap', '2024-02-01', '8617fe9acd5af27a717d3761', '[]', '{"start":"2024-02-01","end":"2024-02-29","per_day":8634.731034482758,"before":null,"goals_met":0,"goals":0,"best":10496.73,"good":false,"healthy":true}', 'Février en un chiffre : 8 630 pas par jour. Votre meilleure journée : 10 500 pas.', 'fr', 'fr/recap#first-month', 'the best of the day: matters 0.55, new 1.00, liked 1.70', 'sent', '2024-03-04 00:00:00+00', '2024-03-04 07:00:00+00', '2024-03-04 20:00:00+00', '2024-03-04 08:00:00+00', 'Le bilan du mois', '', '2024-03-03 c30f482e1128', true),
	(9, 'ac98a1de9b70ac9326e08c5a', 'kai', '2024-03-11', 'goal steps', 'steps', 'goal', '2024-03-11', '552b7da50014c163c216c686', '[]', '{"mode":"more","baseline":63920.1380646215,"target":67200.0,"chance":0.21186902954793108,"low":58360.64843899043,"high":69479.62769025257,"start":"2024-03-11","end":"2024-03-17","days":7,"per_day":9600.0,"usual_per_day":9131.448294945929,"expected":[9014.237742676134,9088.705700262883,9404.470190770426,9032.33182260484,9683.078710747151,8608.852480314174,9088.461417245879],"limit":null,"action":{"type":"day","amount":1476.788294945929,"covers":0.45025928653167663,"feature":null,"shape":null,"value":null,"step":null,"each":null,"lag":false,"leak":false,"time":null,"hours":null,"share":null,"cut":null,"date":"2024-03-09","was":7654.66,"usual":9131.448294945929,"worth":null},"toward":null,"own_target":null,"held_for":0,"this_week":true,"opens":null,"last_outcome":"improved","last":{"mode":"more","target":67200.0,"baseline":62888.66321116826,"actual":64450.69,"outcome":"improved","past_limit":false,"start":"2024-03-04","days_recorded":7,"actuals":[8087.27,8304.58,10467.26,9607.12,10052.82,7654.66,10276.98],"weather":null,"too_little":false,"away":false,"streak":0,"on":"2024-03-11"},"temperatures":null}', 'The week ended at 9.210 steps a day. Aim for 9.600 steps a day this week. Avoid one day like Samstag, at 7.700 steps, and you gain 1.500 steps. Try getting off a stop early.', 'de', 'de/goal#next-aim', 'the week''s goal', 'queued', '2024-03-04 00:00:00+00', '2024-03-11 07:00:00+00', '2024-03-11 20:00:00+00', NULL, 'Your step count goal', 'steps.one_stop', '2024-03-10 85f4196a5307', false),
	(10, '91bd72517924b5e31e4df4ad', 'kai', '2024-03-11', 'daily 1', 'steps', 'driver', 'walk', '38712744d740b7772eb71417', '["walk"]', '{"feature":"walk","shape":"tag","value":null,"lag":0,"effect":2090.2900865059346,"low":1868.605378617189,"high":2311.9747943946804,"step":1.0,"step_effect":2090.2900865059346,"importance":0.940619857242305,"good":true,"action":"more","obvious":true,"lately":4}', 'On days with a walk, you tend to take about 2.100 more steps. You had 4 of those in the last week: which day could be the next?', 'de', 'de/driver#plan', 'the best of the day: matters 0.59, new 0.54, liked 1.65', 'queued', '2024-03-04 00:00:00+00', '2024-03-11 07:00:00+00', '2024-03-11 20:00:00+00', NULL, 'A pattern in your step count', '', '2024-03-10 85f4196a5307', false),
	(3, 'c7c10253055344c50666d92f', 'kai', '2024-03-04', 'goal steps', 'steps', 'goal', '2024-03-04', 'b5ffc07d3e2029763348bee1', '["walk"]', '{"mode":"more","baseline":62888.66321116826,"target":67200.0,"chance":0.1642763597075173,"low":57009.19491563253,"high":68768.131506704,"start":"2024-03-04","end":"2024-03-10","days":7,"per_day":9600.0,"usual_per_day":8984.094744452608,"expected":[8836.066842033462,8982.69377205235,9158.980448281327,8906.119335243413,9469.76146275823,8643.345405373657,8891.695945425825],"limit":null,"action":{"type":"lever","amount":6337.319551943801,"covers":1.4699198560317193,"feature":"walk","shape":"tag","value":true,"step":3.0,"each":2112.439850647934,"lag":false,"leak":false,"time":null,"hours":null,"share":null,"cut":null,"date":null,"was":null,"usual":null,"worth":null},"toward":null,"own_target":null,"held_for":0,"this_week":true,"opens":null,"last_outcome":null,"last":null,"temperatures":null}', 'Your goal this week: 9.600 steps a day, against an expected 9.000 steps. Try 3 more days with a walk, for about 6.300 steps.', 'de', 'de/goal#goal', 'the week''s goal', 'sent', '2024-03-04 00:00:00+00', '2024-03-04 07:00:00+00', '2024-03-04 20:00:00+00', '2024-03-04 08:00:00+00', 'Your step count goal', '', '2024-03-03 17187ffbb5e9', true),
	(11, 'd2608379358553eefb519567', 'kai', '2024-03-13', 'daily 1', 'steps', 'milestone', '2024-03:100000', 'a058a4a1915c1f252ec65e5d', '[]', '{"amount":100000.0,"date":"2024-03-12","days":12,"days_before":11}', 'Yesterday took your März past 100.000 steps, in 12 days of tracking.', 'de', 'de/milestone#passed', 'the best of the day: matters 0.40, new 0.75, liked 1.40', 'queued', '2024-03-13 08:00:00+00', '2024-03-13 08:00:00+00', '2024-03-13 20:00:00+00', NULL, 'A milestone', '', '2024-03-12 27248834bd6f', false),
	(12, '8feb015ef3e561f8af375d28', 'lea', '2024-03-13', 'goal steps', 'steps', 'goal', '2024-03-13', 'b4706ffb87cd8cd21e374186', '["walk"]', '{"mode":"more","baseline":62725.028450602986,"target":67200.0,"chance":0.14995057914773258,"low":57011.91844773902,"high":68438.13845346695,"start":"2024-03-13","end":"2024-03-17","days":5,"per_day":9600.0,"usual_per_day":8960.718350086141,"expected":[8983.875996877405,8623.512443742215,8778.889088862075,9449.639124775736,8967.67509617327,8744.256110174081,8635.413222412544],"limit":null,"action":{"type":"lever","amount":3757.4141447423026,"covers":1.1755113400325505,"feature":"walk","shape":"tag","value":true,"step":2.0,"each":1878.7070723711513,"lag":false,"leak":false,"time":null,"hours":null,"share":null,"cut":null,"date":null,"was":null,"usual":null,"worth":null},"toward":null,"own_target":null,"held_for":0,"this_week":true,"opens":null,"last_outcome":null,"last":null,"temperatures":null}', 'Your goal until Sonntag: 9.600 steps a day, against an expected 9.000 steps. 2 more days with a walk would do it: about 3.800 steps.', 'de', 'de/goal#goal', 'the week''s goal', 'queued', '2024-03-13 08:00:00+00', '2024-03-13 08:00:00+00', '2024-03-13 20:00:00+00', NULL, 'Your step count goal', '', '2024-03-12 0329e097c824', false),
	(13, 'f271abecb04652c27663b5b4', 'lea', '2024-03-13', 'daily 1', 'steps', 'shift', 'rise', 'eb041e0917ad9b0577de0707', '[]', '{"since":"2024-03-05","before":8278.294166666667,"after":9528.07375,"good":true,"past_limit":false,"maybe_away":false,"spikes":0,"hours":[],"feature":null,"weather":null,"colder":false,"worth":null}', 'That''s a real change: 9.500 steps a day since Dienstag 5 März, up from 8.300 steps. Whatever you began then, keep it.', 'de', 'de/shift#real-change', 'the best of the day: matters 0.77, new 1.00, liked 1.70', 'queued', '2024-03-13 08:00:00+00', '2024-03-13 08:00:00+00', '2024-03-13 20:00:00+00', NULL, 'Your step count has changed', '', '2024-03-12 0329e097c824', false);


--
-- Data for Name: observations; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.observations VALUES
	('ana', 'steps', 1706486400000000, '', 1, 1706572800000000, 9898.84, true, 'UTC', '{"walk":true}', 0),
	('ana', 'steps', 1706572800000000, '', 1, 1706659200000000, 7867.13, true, 'UTC', '{"walk":false}', 0),
	('ana', 'steps', 1706659200000000, '', 1, 1706745600000000, 10529.49, true, 'UTC', '{"walk":true}', 0),
	('ana', 'steps', 1706745600000000, '', 1, 1706832000000000, 10438.28, true, 'UTC', '{"walk":true}', 0),
	('ana', 'steps', 1706832000000000, '', 1, 1706918400000000, 7962.58, true, 'UTC', '{"walk":false}', 0),
	('ana', 'steps', 1706918400000000, '', 1, 1707004800000000, 8519.53, true, 'UTC', '{"walk":false}', 0),
	('ana', 'steps', 1707004800000000, '', 1, 1707091200000000, 7910.6, true, 'UTC', '{"walk":false}', 0),
	('ana', 'steps', 1707091200000000, '', 1, 1707177600000000, 7938.12, true, 'UTC', '{"walk":false}', 0),
	('ana', 'steps', 1707177600000000, '', 1, 1707264000000000, 10041.62, true, 'UTC', '{"walk":true}', 0),
	('ana', 'steps', 1707264000000000, '', 1, 1707350400000000, 8354.48, true, 'UTC', '{"walk":false}', 0),
	('ana', 'steps', 1707350400000000, '', 1, 1707436800000000, 8117.34, true, 'UTC', '{"walk":false}', 0),
	('ana', 'steps', 1707436800000000, '', 1, 1707523200000000, 8585.83, true, 'UTC', '{"walk":false}', 0),
	('ana', 'steps', 1707523200000000, '', 1, 1707609600000000, 9553.88, true, 'UTC', '{"walk":true}', 0),
	('ana', 'steps', 1707609600000000, '', 1, 1707696000000000, 9384.84, true, 'UTC', '{"walk":true}', 0),
	('ana', 'steps', 1707696000000000, '', 1, 1707782400000000, 8545.58, true, 'UTC', '{"walk":false}', 0),
	('ana', 'steps', 1707782400000000, '', 1, 1707868800000000, 7720.34, true, 'UTC', '{"walk":false}', 0),
	('ana', 'steps', 1707868800000000, '', 1, 1707955200000000, 9504.77, true, 'UTC', '{"walk":true}', 0),
	('ana', 'steps', 1707955200000000, '', 1, 1708041600000000, 7630.3, true, 'UTC', '{"walk":false}', 0),
	('ana', 'steps', 1708041600000000, '', 1, 1708128000000000, 7395.47, true, 'UTC', '{"walk":false}', 0),
	('ana', 'steps', 1708128000000000, '', 1, 1708214400000000, 8572.26, true, 'UTC', '{"walk":false}', 0),
	('ana', 'steps', 1708214400000000, '', 1, 1708300800000000, 9495.43, true, 'UTC', '{"walk":true}', 0),
	('ana', 'steps', 1708300800000000, '', 1, 1708387200000000, 7968.11, true, 'UTC', '{"walk":false}', 0),
	('ana', 'steps', 1708387200000000, '', 1, 1708473600000000, 8384.62, true, 'UTC', '{"walk":false}', 0),
	('ana', 'steps', 1708473600000000, '', 1, 1708560000000000, 7791.79, true, 'UTC', '{"walk":false}', 0),
	('ana', 'steps', 1708560000000000, '', 1, 1708646400000000, 8278.73, true, 'UTC', '{"walk":false}', 0),
	('ana', 'steps', 1708646400000000, '', 1, 1708732800000000, 8433.52, true, 'UTC', '{"walk":false}', 0),
	('ana', 'steps', 1708732800000000, '', 1, 1708819200000000, 8001.21, true, 'UTC', '{"walk":false}', 0),
	('ana', 'steps', 1708819200000000, '', 1, 1708905600000000, 7813.74, true, 'UTC', '{"walk":false}', 0),
	('ana', 'steps', 1708905600000000, '', 1, 1708992000000000, 9637, true, 'UTC', '{"walk":true}', 0),
	('ana', 'steps', 1708992000000000, '', 1, 1709078400000000, 9416.09, true, 'UTC', '{"walk":true}', 0),
	('ana', 'steps', 1709078400000000, '', 1, 1709164800000000, 10496.73, true, 'UTC', '{"walk":true}', 0),
	('ana', 'steps', 1709164800000000, '', 1, 1709251200000000, 8514.41, true, 'UTC', '{"walk":false}', 0),
	('ana', 'steps', 1709251200000000, '', 1, 1709337600000000, 7803.45, true, 'UTC', '{"walk":false}', 0),
	('ana', 'steps', 1709337600000000, '', 1, 1709424000000000, 7381.63, true, 'UTC', '{"walk":false}', 0),
	('ana', 'steps', 1709424000000000, '', 1, 1709510400000000, 7931.4, true, 'UTC', '{"walk":false}', 0),
	('ana', 'steps', 1709510400000000, '', 1, 1709596800000000, 8036.76, true, 'UTC', '{"walk":false}', 0),
	('ana', 'steps', 1709596800000000, '', 1, 1709683200000000, 7526.54, true, 'UTC', '{"walk":false}', 0),
	('ana', 'steps', 1709683200000000, '', 1, 1709769600000000, 10210.16, true, 'UTC', '{"walk":true}', 0),
	('ana', 'steps', 1709769600000000, '', 1, 1709856000000000, 10606.02, true, 'UTC', '{"walk":true}', 0),
	('ana', 'steps', 1709856000000000, '', 1, 1709942400000000, 7765.08, true, 'UTC', '{"walk":false}', 0),
	('ana', 'steps', 1709942400000000, '', 1, 1710028800000000, 10180.41, true, 'UTC', '{"walk":true}', 0),
	('ana', 'steps', 1710028800000000, '', 1, 1710115200000000, 9500.89, true, 'UTC', '{"walk":true}', 0),
	('ana', 'steps', 1710115200000000, '', 1, 1710201600000000, 8558.43, true, 'UTC', '{"walk":false}', 0),
	('ana', 'steps', 1710201600000000, '', 1, 1710288000000000, 7739.04, true, 'UTC', '{"walk":false}', 0),
	('kai', 'steps', 1706486400000000, '', 1, 1706572800000000, 7852.33, true, 'UTC', '{"walk":false}', 0),
	('kai', 'steps', 1706572800000000, '', 1, 1706659200000000, 10212.2, true, 'UTC', '{"walk":true}', 0),
	('kai', 'steps', 1706659200000000, '', 1, 1706745600000000, 7451.42, true, 'UTC', '{"walk":false}', 0),
	('kai', 'steps', 1706745600000000, '', 1, 1706832000000000, 10088.35, true, 'UTC', '{"walk":true}', 0),
	('kai', 'steps', 1706832000000000, '', 1, 1706918400000000, 10078.26, true, 'UTC', '{"walk":true}', 0),
	('kai', 'steps', 1706918400000000, '', 1, 1707004800000000, 7879.26, true, 'UTC', '{"walk":false}', 0),
	('kai', 'steps', 1707004800000000, '', 1, 1707091200000000, 9912.91, true, 'UTC', '{"walk":true}', 0),
	('kai', 'steps', 1707091200000000, '', 1, 1707177600000000, 8365.7, true, 'UTC', '{"walk":false}', 0),
	('kai', 'steps', 1707177600000000, '', 1, 1707264000000000, 9487.23, true, 'UTC', '{"walk":true}', 0),
	('kai', 'steps', 1707264000000000, '', 1, 1707350400000000, 10467.64, true, 'UTC', '{"walk":true}', 0),
	('kai', 'steps', 1707350400000000, '', 1, 1707436800000000, 7428.39, true, 'UTC', '{"walk":false}', 0),
	('kai', 'steps', 1707436800000000, '', 1, 1707523200000000, 10560.38, true, 'UTC', '{"walk":true}', 0),
	('kai', 'steps', 1707523200000000, '', 1, 1707609600000000, 8443.88, true, 'UTC', '{"walk":false}', 0),
	('kai', 'steps', 1707609600000000, '', 1, 1707696000000000, 8505.41, true, 'UTC', '{"walk":false}', 0),
	('kai', 'steps', 1707696000000000, '', 1, 1707782400000000, 8003.38, true, 'UTC', '{"walk":false}', 0),
	('kai', 'steps', 1707782400000000, '', 1, 1707868800000000, 7729.63, true, 'UTC', '{"walk":false}', 0),
	('kai', 'steps', 1707868800000000, '', 1, 1707955200000000, 10469.2, true, 'UTC', '{"walk":true}', 0),
	('kai', 'steps', 1707955200000000, '', 1, 1708041600000000, 8117.79, true, 'UTC', '{"walk":false}', 0),
	('kai', 'steps', 1708041600000000, '', 1, 1708128000000000, 9636.87, true, 'UTC', '{"walk":true}', 0),
	('kai', 'steps', 1708128000000000, '', 1, 1708214400000000, 7815.27, true, 'UTC', '{"walk":false}', 0),
	('kai', 'steps', 1708214400000000, '', 1, 1708300800000000, 10502.45, true, 'UTC', '{"walk":true}', 0),
	('kai', 'steps', 1708300800000000, '', 1, 1708387200000000, 9650.34, true, 'UTC', '{"walk":true}', 0),
	('kai', 'steps', 1708387200000000, '', 1, 1708473600000000, 7368.59, true, 'UTC', '{"walk":false}', 0),
	('kai', 'steps', 1708473600000000, '', 1, 1708560000000000, 8338.43, true, 'UTC', '{"walk":false}', 0),
	('kai', 'steps', 1708560000000000, '', 1, 1708646400000000, 9738.08, true, 'UTC', '{"walk":true}', 0),
	('kai', 'steps', 1708646400000000, '', 1, 1708732800000000, 10365.64, true, 'UTC', '{"walk":true}', 0),
	('kai', 'steps', 1708732800000000, '', 1, 1708819200000000, 9889.91, true, 'UTC', '{"walk":true}', 0),
	('kai', 'steps', 1708819200000000, '', 1, 1708905600000000, 8351.06, true, 'UTC', '{"walk":false}', 0),
	('kai', 'steps', 1708905600000000, '', 1, 1708992000000000, 9480.15, true, 'UTC', '{"walk":true}', 0),
	('kai', 'steps', 1708992000000000, '', 1, 1709078400000000, 9841.31, true, 'UTC', '{"walk":true}', 0),
	('kai', 'steps', 1709078400000000, '', 1, 1709164800000000, 10078.31, true, 'UTC', '{"walk":true}', 0),
	('kai', 'steps', 1709164800000000, '', 1, 1709251200000000, 7904.37, true, 'UTC', '{"walk":false}', 0),
	('kai', 'steps', 1709251200000000, '', 1, 1709337600000000, 10404.07, true, 'UTC', '{"walk":true}', 0),
	('kai', 'steps', 1709337600000000, '', 1, 1709424000000000, 7839.69, true, 'UTC', '{"walk":false}', 0),
	('kai', 'steps', 1709424000000000, '', 1, 1709510400000000, 7890.04, true, 'UTC', '{"walk":false}', 0),
	('kai', 'steps', 1709510400000000, '', 1, 1709596800000000, 8087.27, true, 'UTC', '{"walk":false}', 0),
	('kai', 'steps', 1709596800000000, '', 1, 1709683200000000, 8304.58, true, 'UTC', '{"walk":false}', 0),
	('kai', 'steps', 1709683200000000, '', 1, 1709769600000000, 10467.26, true, 'UTC', '{"walk":true}', 0),
	('kai', 'steps', 1709769600000000, '', 1, 1709856000000000, 9607.12, true, 'UTC', '{"walk":true}', 0),
	('kai', 'steps', 1709856000000000, '', 1, 1709942400000000, 10052.82, true, 'UTC', '{"walk":true}', 0),
	('kai', 'steps', 1709942400000000, '', 1, 1710028800000000, 7654.66, true, 'UTC', '{"walk":false}', 0),
	('kai', 'steps', 1710028800000000, '', 1, 1710115200000000, 10276.98, true, 'UTC', '{"walk":true}', 0),
	('kai', 'steps', 1710115200000000, '', 1, 1710201600000000, 7443.33, true, 'UTC', '{"walk":false}', 0),
	('kai', 'steps', 1710201600000000, '', 1, 1710288000000000, 8314.65, true, 'UTC', '{"walk":false}', 0),
	('lea', 'steps', 1706486400000000, '', 1, 1706572800000000, 7636.81, true, 'UTC', '{"walk":false}', 0),
	('lea', 'steps', 1706572800000000, '', 1, 1706659200000000, 7524.79, true, 'UTC', '{"walk":false}', 0),
	('lea', 'steps', 1706659200000000, '', 1, 1706745600000000, 7442.7, true, 'UTC', '{"walk":false}', 0),
	('lea', 'steps', 1706745600000000, '', 1, 1706832000000000, 9360.2, true, 'UTC', '{"walk":true}', 0),
	('lea', 'steps', 1706832000000000, '', 1, 1706918400000000, 7723.63, true, 'UTC', '{"walk":false}', 0),
	('lea', 'steps', 1706918400000000, '', 1, 1707004800000000, 10585.3, true, 'UTC', '{"walk":true}', 0),
	('lea', 'steps', 1707004800000000, '', 1, 1707091200000000, 8456.6, true, 'UTC', '{"walk":false}', 0),
	('lea', 'steps', 1707091200000000, '', 1, 1707177600000000, 7596.71, true, 'UTC', '{"walk":false}', 0),
	('lea', 'steps', 1707177600000000, '', 1, 1707264000000000, 7418.63, true, 'UTC', '{"walk":false}', 0),
	('lea', 'steps', 1707264000000000, '', 1, 1707350400000000, 7914.35, true, 'UTC', '{"walk":false}', 0),
	('lea', 'steps', 1707350400000000, '', 1, 1707436800000000, 7514.2, true, 'UTC', '{"walk":false}', 0),
	('lea', 'steps', 1707436800000000, '', 1, 1707523200000000, 8050.16, true, 'UTC', '{"walk":false}', 0),
	('lea', 'steps', 1707523200000000, '', 1, 1707609600000000, 9491.11, true, 'UTC', '{"walk":true}', 0),
	('lea', 'steps', 1707609600000000, '', 1, 1707696000000000, 8408.36, true, 'UTC', '{"walk":false}', 0),
	('lea', 'steps', 1707696000000000, '', 1, 1707782400000000, 10364.91, true, 'UTC', '{"walk":true}', 0),
	('lea', 'steps', 1707782400000000, '', 1, 1707868800000000, 8539.09, true, 'UTC', '{"walk":false}', 0),
	('lea', 'steps', 1707868800000000, '', 1, 1707955200000000, 9475.72, true, 'UTC', '{"walk":true}', 0),
	('lea', 'steps', 1707955200000000, '', 1, 1708041600000000, 7474.87, true, 'UTC', '{"walk":false}', 0),
	('lea', 'steps', 1708041600000000, '', 1, 1708128000000000, 8353.34, true, 'UTC', '{"walk":false}', 0),
	('lea', 'steps', 1708128000000000, '', 1, 1708214400000000, 8521.46, true, 'UTC', '{"walk":false}', 0),
	('lea', 'steps', 1708214400000000, '', 1, 1708300800000000, 7792.86, true, 'UTC', '{"walk":false}', 0),
	('lea', 'steps', 1708300800000000, '', 1, 1708387200000000, 7542.37, true, 'UTC', '{"walk":false}', 0),
	('lea', 'steps', 1708387200000000, '', 1, 1708473600000000, 7648.53, true, 'UTC', '{"walk":false}', 0),
	('lea', 'steps', 1708473600000000, '', 1, 1708560000000000, 9373.5, true, 'UTC', '{"walk":true}', 0),
	('lea', 'steps', 1708560000000000, '', 1, 1708646400000000, 7678.93, true, 'UTC', '{"walk":false}', 0),
	('lea', 'steps', 1708646400000000, '', 1, 1708732800000000, 7975.87, true, 'UTC', '{"walk":false}', 0),
	('lea', 'steps', 1708732800000000, '', 1, 1708819200000000, 8635.38, true, 'UTC', '{"walk":false}', 0),
	('lea', 'steps', 1708819200000000, '', 1, 1708905600000000, 7962.42, true, 'UTC', '{"walk":false}', 0),
	('lea', 'steps', 1708905600000000, '', 1, 1708992000000000, 8013.79, true, 'UTC', '{"walk":false}', 0),
	('lea', 'steps', 1708992000000000, '', 1, 1709078400000000, 7613.08, true, 'UTC', '{"walk":false}', 0),
	('lea', 'steps', 1709078400000000, '', 1, 1709164800000000, 8365.5, true, 'UTC', '{"walk":false}', 0),
	('lea', 'steps', 1709164800000000, '', 1, 1709251200000000, 7680.5, true, 'UTC', '{"walk":false}', 0),
	('lea', 'steps', 1709251200000000, '', 1, 1709337600000000, 8481.2, true, 'UTC', '{"walk":false}', 0),
	('lea', 'steps', 1709337600000000, '', 1, 1709424000000000, 10058.76, true, 'UTC', '{"walk":true}', 0),
	('lea', 'steps', 1709424000000000, '', 1, 1709510400000000, 7936.34, true, 'UTC', '{"walk":false}', 0),
	('lea', 'steps', 1709510400000000, '', 1, 1709596800000000, 7406.62, true, 'UTC', '{"walk":false}', 0),
	('lea', 'steps', 1709596800000000, '', 1, 1709683200000000, 10092.45, true, 'UTC', '{"walk":true}', 0),
	('lea', 'steps', 1709683200000000, '', 1, 1709769600000000, 10014.07, true, 'UTC', '{"walk":true}', 0),
	('lea', 'steps', 1709769600000000, '', 1, 1709856000000000, 8203.98, true, 'UTC', '{"walk":false}', 0),
	('lea', 'steps', 1709856000000000, '', 1, 1709942400000000, 9791.32, true, 'UTC', '{"walk":true}', 0),
	('lea', 'steps', 1709942400000000, '', 1, 1710028800000000, 9877.08, true, 'UTC', '{"walk":true}', 0),
	('lea', 'steps', 1710028800000000, '', 1, 1710115200000000, 9954.37, true, 'UTC', '{"walk":true}', 0),
	('lea', 'steps', 1710115200000000, '', 1, 1710201600000000, 10184.53, true, 'UTC', '{"walk":true}', 0),
	('lea', 'steps', 1710201600000000, '', 1, 1710288000000000, 8106.79, true, 'UTC', '{"walk":false}', 0),
	('noa', 'energy', 1710115200000000, '', 0, NULL, 1, false, 'UTC', NULL, 0),
	('noa', 'energy', 1710118800000000, '', 0, NULL, 1, false, 'UTC', NULL, 0),
	('noa', 'energy', 1710122400000000, '', 0, NULL, 1, false, 'UTC', NULL, 0),
	('noa', 'energy', 1710126000000000, '', 0, NULL, 1, false, 'UTC', NULL, 0),
	('noa', 'energy', 1710129600000000, '', 0, NULL, 1, false, 'UTC', NULL, 0),
	('noa', 'energy', 1710133200000000, '', 0, NULL, 1, false, 'UTC', NULL, 0),
	('noa', 'energy', 1710136800000000, '', 0, NULL, 1, false, 'UTC', NULL, 0),
	('noa', 'energy', 1710140400000000, '', 0, NULL, 1, false, 'UTC', NULL, 0),
	('noa', 'energy', 1710144000000000, '', 0, NULL, 1, false, 'UTC', NULL, 0),
	('noa', 'energy', 1710147600000000, '', 0, NULL, 1, false, 'UTC', NULL, 0),
	('noa', 'energy', 1710151200000000, '', 0, NULL, 1, false, 'UTC', NULL, 0),
	('noa', 'energy', 1710154800000000, '', 0, NULL, 1, false, 'UTC', NULL, 0),
	('noa', 'energy', 1710158400000000, '', 0, NULL, 1, false, 'UTC', NULL, 0),
	('noa', 'energy', 1710162000000000, '', 0, NULL, 1, false, 'UTC', NULL, 0),
	('noa', 'energy', 1710165600000000, '', 0, NULL, 1, false, 'UTC', NULL, 0),
	('noa', 'energy', 1710169200000000, '', 0, NULL, 1, false, 'UTC', NULL, 0),
	('noa', 'energy', 1710172800000000, '', 0, NULL, 1, false, 'UTC', NULL, 0),
	('noa', 'energy', 1710176400000000, '', 0, NULL, 1, false, 'UTC', NULL, 0),
	('noa', 'energy', 1710180000000000, '', 0, NULL, 1, false, 'UTC', NULL, 0),
	('noa', 'energy', 1710183600000000, '', 0, NULL, 1, false, 'UTC', NULL, 0),
	('noa', 'energy', 1710187200000000, '', 0, NULL, 1, false, 'UTC', NULL, 0),
	('noa', 'energy', 1710190800000000, '', 0, NULL, 1, false, 'UTC', NULL, 0),
	('noa', 'energy', 1710194400000000, '', 0, NULL, 1, false, 'UTC', NULL, 0),
	('noa', 'energy', 1710198000000000, '', 0, NULL, 1, false, 'UTC', NULL, 0),
	('noa', 'energy', 1710201600000000, '', 0, NULL, 1, false, 'UTC', NULL, 0),
	('noa', 'energy', 1710205200000000, '', 0, NULL, 1, false, 'UTC', NULL, 0),
	('noa', 'energy', 1710208800000000, '', 0, NULL, 1, false, 'UTC', NULL, 0),
	('noa', 'energy', 1710212400000000, '', 0, NULL, 1, false, 'UTC', NULL, 0),
	('noa', 'energy', 1710216000000000, '', 0, NULL, 1, false, 'UTC', NULL, 0),
	('noa', 'energy', 1710219600000000, '', 0, NULL, 1, false, 'UTC', NULL, 0);


--
-- Data for Name: pauses; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.pauses VALUES
	('ana', '2024-03-06', '2024-03-06', 'flu');


--
-- Data for Name: peer_weeks; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: run_failures; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: sign_ins; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.sign_ins VALUES
	('144ba7f995bdb5c8ed1429da3f6fca10fb2174b56116cbba32bdae10f2a2b8f9', '6ff76111', '2024-04-03 08:00:00+00');


--
-- Data for Name: studio_members; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.studio_members VALUES
	('noa');


--
-- Data for Name: studio_results; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.studio_results VALUES
	('recommend', 0, 'noa', '{"member_id":"noa","items":[]}'),
	('newcomer', 0, NULL, '{"items":[]}'),
	('timetable', 0, NULL, '{"venue_id":"north","weekday":1,"time":"18:00","item_id":"yoga","classes":1,"capacity":8.0,"wanted":1.0,"waitlisted":0.0,"occupancy":0.125,"advice":"wait","why":"Too few classes to tell yet."}'),
	('members', 0, 'noa', '{"member_id":"noa","items":[],"venues":["north"],"bookings":[]}');


--
-- Data for Name: studio_rows; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.studio_rows VALUES
	('items', 'yoga', NULL, NULL, '{"item_id":"yoga"}'),
	('venues', 'north', NULL, NULL, '{"venue_id":"north"}'),
	('classes', 'c1', NULL, 'c1', '{"class_id":"c1","item_id":"yoga","venue_id":"north","starts_at":"2024-03-12T18:00:00","capacity":8.0}'),
	('bookings', 'b1', 'noa', 'c1', '{"booking_id":"b1","class_id":"c1","member_id":"noa","booked_at":"2024-03-04T00:00:00","outcome":"attended"}');


--
-- Data for Name: studio_state; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.studio_state VALUES
	(1, 1, 1, '2024-03-13T08:00:00', '2024-03-13 08:00:00+00', '[]');


--
-- Data for Name: tariffs; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.tariffs VALUES
	('standard', 'ae1d252e741fcb14d15561b5501a129c', '{"price":"0.25","currency":"EUR"}');


--
-- Data for Name: template_drafts; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.template_drafts VALUES
	('6ff76111', 'fr/driver.j2', 'Tiens !', 0, '2024-03-04 08:00:00+00', NULL);


--
-- Data for Name: template_failures; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: template_revisions; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.template_revisions VALUES
	(1, 'de/always_on.j2', '{# Hourly data shows the load, but not which appliance draws it: ask, and never claim. #}
{% set load = watts | number(-1 if watts >= 100 else 0) ~ " W" %}
{% set year = worth | money if worth else per_year | roughly %}

{% if before is not none %}
  {% set step = (watts - before) | abs | number(-1) ~ " W" %}
  {% set step_year = change_worth | money if change_worth else ((watts - before) * 8.766) | size %}
  {% if watts > before %}
    == left-on
    Since {{ since | date }}, something has been drawing an extra {{ step }} day and night. That''s {{ step_year }} a year.
    Was a heater, pump or light left on?
    == floor-rose
    Even your quietest hour now draws {{ load }}, up {{ step }} since {{ since | date }}. Find what''s new and you keep
    {{ step_year }} a year.
    == new-round-the-clock
    An extra {{ step }} has run round the clock since {{ since | date }}, or {{ step_year }} over a year. A walk round the
    sockets tonight may find it.
  {% else %}
    == switched-off
    Your always-on load has dropped by {{ step }} since {{ since | date }}. Keep it there and you save {{ step_year }} a year.
    == floor-fell
    Something stopped running round the clock on {{ since | date }}: {{ step }} less, worth {{ step_year }} a year if it
    stays off.
  {% endif %}

{% elif lean %}
  == little-on-standby
  At its quietest your home draws just {{ load }}, about what a fridge and a router need. There''s little standby left to hunt.
  == lean-floor
  Only {{ load }} runs day and night at your place, or {{ year }} a year. That''s lean: your savings lie in what you switch on.

{% elif heavy %}
  == more-than-standby
  Your home never draws less than about {{ load }}, or {{ year }} a year. That''s more than standby: is a heater, pump or old
  freezer running?
  == find-the-big-one
  {{ load }} runs day and night, {{ share | percent }} of all you use. To find the big item, watch the meter as you switch
  things off in turn.

{% else %}
  == never-off
  {{ load }} never switches off in your home: {{ year }} a year{{ " and " ~ worth | carbon if worth and worth.carbon else "" }}.
  The fridge needs some of it. What else could go off at the wall tonight?
  == quietest-hour
  Even in its quietest hour your home draws {{ load }}. That''s {{ share | percent }} of all you use, or {{ year }} a year.
  Start with TV boxes, consoles and computers.
  == round-the-clock
  {{ share | percent }} of your electricity goes on things that run round the clock, about {{ year }} a year. Pick one you
  don''t need overnight and unplug it.
{% endif %}
', 'example', '', '2024-03-04 08:00:00+00', NULL),
	(2, 'de/anomaly.j2', '{% set when = date | on_day %}
{% set much = actual | amount(expected) %}
{% set usual = expected | roughly(actual) %}
{% set one = "night" if topic.nights else "day" %}
{% set at = hours | hours %}

{% if doubt == "away" %}
  == were-you-away
  Your {{ topic.noun }} was only {{ much }} {{ when }}. Were you away? If so, that {{ one }} stays out of your goal.
  == nobody-home
  Was nobody home {{ when }}? We saw {{ much }}, against the usual {{ usual }}, so we won''t count it toward your goal.
  == quiet-day
  {{ date | day | capitalize }} was very quiet, at {{ much }}. Was it a {{ one }} away, or did the readings stop?

{% elif doubt == "implausible" %}
  == is-it-right
  The reading for {{ date | day }} is {{ much }}, many times your usual {{ usual }}. Is it right? We''ve set it aside.
  == worth-checking
  Could {{ much }} {{ when }} be an error? It''s far above the rest of your record, so it''s worth checking.

{% elif doubt %}
  == all-recorded
  We have only {{ much | total }} for {{ date | day }}. Was part of it not recorded?
  {{ topic.care if past_limit else "If it''s right, go gently today." if topic.nights else "We''ve left it out for now." }}
  == part-missing
  Is part of {{ date | day }} missing? Your record shows {{ much }}, against the usual {{ usual }}, so we haven''t counted it.
  {{ topic.care if past_limit }}
  == a-gap
  Your {{ topic.noun }} for {{ date | day }} looks incomplete, at {{ much }}. Did the tracking stop for a while?
  {{ topic.care if past_limit }}

{% elif past_limit and actual < expected %}
  {# So little may be all there was, or a gap in the record. #}
  == is-that-all
  {{ when | capitalize }} {{ much | did }}. Is that everything? If so, it''s below the healthy range. {{ topic.care }}
  == anything-missing
  Is anything missing from {{ date | day }}''s {{ much }}? If not, that''s below the healthy range. {{ topic.care }}

{% elif past_limit %}
  == outside-range
  {{ when | capitalize }} {{ much | did }}, which is outside the healthy range. {{ topic.care }}
  == take-care
  {{ much | did | capitalize }} {{ when }}. That''s outside the healthy range, so aim for a more usual {{ one }} next.
  {{ topic.care }}

{% elif actual | close_to(expected) %}
  == a-little-off
  {{ when | capitalize }} {{ much | did }}, a little {{ "above" if actual > expected else "below" }} your usual level.
  == small-gap
  {{ much | did | capitalize }} {{ when }}: a small change from your very steady pattern.

{% elif worth and worth.money < 0 and good %}
  == money-saved
  {{ when | capitalize }} {{ much | did }}, {{ (actual - expected) | size }} under your usual, and kept {{ worth | money }}.
  {{ "Whatever you did " ~ at ~ " is worth repeating." if at else "What made the difference?" }}
  == cheap-day
  {{ date | day | capitalize }} came in {{ worth | money }}{{ " and " ~ worth | carbon if worth.carbon }} lighter than
  expected, at {{ much | total }}. Which other day could go the same way?

{% elif worth and worth.money > 0 and topic.better == "less" %}
  == extra-cost
  {{ when | capitalize }} {{ much | did }}, {{ (actual - expected) | size }} more than expected, which cost
  {{ worth | money }}. {{ "Was something left running " ~ at ~ "?" if at else "Do you know what was running?" }}
  == dear-day
  {{ date | day | capitalize }} cost {{ worth | money }}{{ " and " ~ worth | carbon if worth.carbon }} more than usual:
  {{ much | total }} against {{ usual }}{{ ", mostly " ~ at if at }}.
  {{ "That''s " ~ (alike + 1) ~ " such days in three weeks: what do they share?" if alike >= 2 else "Check that it has stopped." }}
  == on-the-bill
  An extra {{ (actual - expected) | size | total }} {{ when }}{{ ", mostly " ~ at ~ "," if at }} put {{ worth | money }} on your
  bill. If that''s a surprise, think back to what was on.

{% elif good and topic.nights %}
  == long-night
  {{ much | did | capitalize }} {{ when }}, {{ (actual - expected) | difference }} than usual. Could tonight start the same way?
  == proper-rest
  A proper rest {{ when }}: {{ much }}, where we expected {{ usual }}. Note what the evening was like.
  == well-slept
  At {{ much }}, {{ date | day }} was well beyond the expected {{ usual }}. Getting up at your normal time helps it last.

{% elif good %}
  == stood-out
  {{ date | day | capitalize }} stood out: {{ much | did }}, {{ (actual - expected) | difference }} than expected.
  {{ "Whatever you did " ~ at ~ " is worth repeating." if at else "What made the difference?" }}
  == nice
  Nice: {{ much | did }} {{ when }}, when we expected about {{ usual }}.
  Which day this week could go the same way?
  == ahead
  Your {{ topic.noun }} beat the expected {{ usual }} by {{ (actual - expected) | size }} {{ when }}{{ ", mostly " ~ at if at }}.
  Note what worked while it''s fresh.
  == keep-one-thing
  {{ much | total | capitalize }} {{ when }}, against the {{ usual }} that such a day tends to bring. Pick one thing from it to keep.

{% elif topic.better == "hold" or (actual > expected) == (topic.better == "more") %}
  == unusual
  {{ date | day | capitalize }} was unusual: {{ much | did }}, {{ (actual - expected) | difference }} than
  expected{{ ", mostly " ~ at if at }}.
  == for-your-information
  Just so you know, {{ much | did }} {{ when }}, when we expected about {{ usual }}.
  == apart
  At {{ much }}, {{ date | day }} stands apart from the expected {{ usual }}.

{% elif alike >= 2 %}
  == again
  {{ much | did | capitalize }} {{ when }}, against an expected {{ usual }}. That makes {{ (alike + 1) | days }} like it in
  three weeks: what do they share?
  == becoming-a-habit
  Another {{ "high" if actual > expected else "short" if topic.nights else "low" }} {{ one }} {{ when }}, at {{ much }}.
  With {{ alike }} others lately, it may be worth looking for a common thread.
  == third-time
  Your {{ topic.noun }} has been far from usual {{ alike + 1 }} times in three weeks, and came to {{ much }} {{ when }}.
  Has your routine changed?

{% elif topic.nights %}
  == short-night
  A short night: {{ much | did }} {{ when }}, against an expected {{ usual }}. Go easy today, and turn in a little early.
  == catch-up
  {{ when | capitalize }} {{ much | did }}, {{ (actual - expected) | difference }} than usual. Keep this evening free if you can.
  == be-gentle
  With {{ much | total }} {{ when }}, you may flag this afternoon. Daylight and an early night will do more than coffee.

{% else %}
  == what-was-different
  {{ when | capitalize }} {{ much | did }}, {{ (actual - expected) | difference }} than expected.
  {{ "What was going on " ~ at ~ "?" if at else "What was different about it?" }}
  == just-one-day
  {{ much | did | capitalize }} {{ when }}, when we expected about {{ usual }}{{ ", and the gap came " ~ at if at }}.
  {{ "There''s no need to make up for it." if actual > expected else "An ordinary day today is all it takes." }}
  == off-its-usual
  Your {{ topic.noun }} ran {{ (actual - expected) | size }} {{ "over" if actual > expected else "under" }} the expected
  {{ usual }} {{ when }}{{ ", mostly " ~ at if at }}. {{ tip if tip | length < 70 }}
  == had-a-reason
  {{ date | day | capitalize }} came to {{ much | total }}, where {{ usual }} is more like you on such a {{ one }}.
  If that was a surprise, think back to what happened {{ at or "that day" }}.
{% endif %}
', 'example', '', '2024-03-04 08:00:00+00', NULL),
	(3, 'de/best_condition.j2', '{% set level = expected | roughly(usual) %}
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
  {{ when | rule | capitalize }}, {{ ("about " ~ level ~ each) | usually }}, against {{ usual | roughly(expected) }} overall.
  {{ "Could you bring some of that to other times?" if when | length < 3 }}
  == strong-point
  You''re at your best {{ when | rule }}, with {{ level | total }}{{ each }} where your average is
  {{ usual | roughly(expected) }}. {{ "Build on that." if when | length < 3 }}
{% endif %}
', 'example', '', '2024-03-04 08:00:00+00', NULL),
	(4, 'de/bill.j2', '{% set bill = topic.name ~ " bill" if topic.name in ("gas", "water") else "bill" %}
{% set heading = expected | money(currency, 3) %}
{% set likely = "likely " ~ low | money(currency, 3) ~ " to " ~ high | money(currency, 3) if low >= 0 else "give or take " ~ ((high - low) / 2) | money(currency) %}
{% set estimate = estimated_days | days ~ " had to be estimated." if estimated_days else "" %}

{% if expected < 0 %}
  == credit
  Your account is heading for a credit of about {{ heading }} by {{ end | date }}. {{ estimate }}
  == in-credit
  At this rate, this billing period ends about {{ heading }} in your favour. {{ estimate }}

{% elif trend == "up" %}
  {% set rise = expected - previous %}
  {% set is_weather = weather and weather >= 0.7 * rise %}
  {% set why = "" if not weather or weather < rise / 10 else "That''s the weather." if weather >= rise else weather | money(currency) ~ " of that is the weather." %}
  {# Nobody is urged to trim what keeps them warm or cool. #}
  == heading-higher
  Your {{ bill }} is at {{ so_far | money(currency, 3) }} and heading for {{ heading }} ({{ likely }}), {{ rise | money(currency) }} more than
  the last. {{ why }} {{ estimate or ("You have " ~ days_left | days ~ " to trim it." if not is_weather) }}
  == early-warning
  With {{ days_left | days }} to go, your {{ bill }} looks like {{ heading }} ({{ likely }}), up {{ rise | money(currency) }} on the last.
  {{ why }} {{ estimate or ("Has anything new been running?" if not is_weather) }}

{% elif trend == "down" %}
  == heading-lower
  Your {{ bill }} is heading for {{ heading }} ({{ likely }}), {{ (previous - expected) | money(currency) }} less than the last.
  {{ estimate }}
  == lighter-bill
  A lighter {{ bill }} is on its way: about {{ heading }} by {{ end | date }}, down {{ (previous - expected) | money(currency) }}.
  {{ estimate }}

{% else %}
  == so-far
  This billing period stands at {{ so_far | exactly(currency) }}, and is heading for {{ heading }} ({{ likely }}).
  {{ estimate }}
  == on-course
  Expect a {{ bill }} of about {{ heading }} for the period to {{ end | date }}, {{ likely }}. {{ estimate }}
{% endif %}
', 'example', '', '2024-03-04 08:00:00+00', NULL),
	(5, 'de/booking_reminder.j2', '{% set place = " at " ~ venue if venue else "" %}

== see-you
You have a place in {{ title | quoted }}{{ place }} {{ date | on_day }} at {{ starts_at | time }}. If your plans have
changed, cancelling frees it for someone else.
== still-on
Still on for {{ title | quoted }}{{ place }} {{ date | on_day }} at {{ starts_at | time }}? If not, you can cancel and
pass the seat on.
', 'example', '', '2024-03-04 08:00:00+00', NULL),
	(6, 'de/breakdown.j2', '{# Name no appliance, and never urge a colder home in winter or a hotter one in summer. #}
{% set whole = total if total > 0.01 else 1 %}
{% set cost = ", about " ~ worth | money if worth else "" %}
{% set busiest = ", most of all " ~ hours | hours if hours else "" %}

{% if parts.heating and parts.heating >= parts.cooling %}
  == cold-share
  The cold accounts for {{ (parts.heating / whole) | percent }} of the {{ total | amount | total }} you used in
  {{ days | days }}{{ cost }}. Blocking draughts keeps the warmth you''ve paid for.
  == keeping-warm
  Keeping warm took roughly {{ parts.heating | roughly }} of your last {{ total | amount | total }}{{ cost }}. Does the heating''s
  timer match the hours you''re home?
  == heating-part
  Of {{ total | amount | total }} in {{ days | days }}, some {{ parts.heating | roughly }} went with cold weather{{ cost }}. Closing
  curtains at dusk holds the heat in.

{% elif parts.cooling %}
  == heat-share
  The heat accounts for {{ (parts.cooling / whole) | percent }} of the {{ total | amount }} you used in
  {{ days | days }}{{ cost }}. Shading sunny windows early keeps rooms cool for less.
  == keeping-cool
  Keeping cool took roughly {{ parts.cooling | roughly }} of your last {{ total | amount }}{{ cost }}. Airing the rooms on
  cool nights gives you a head start.

{% elif parts.always_on > parts.other %}
  == mostly-background
  Most of your last {{ total | amount }} ran by itself: {{ parts.always_on | roughly }} was always on. Anything you switch
  off for good saves every hour.
  == background-first
  Things you switch on took only {{ (parts.other / whole) | percent }} of your use over {{ days | days }}. The rest never
  stops, so look at what stays plugged in.

{% else %}
  == switched-on
  Of your last {{ total | amount }}, {{ parts.always_on | roughly }} was always on. The rest is what gets switched
  on{{ busiest }}, so start there.
  == comes-and-goes
  {{ (parts.other / whole) | percent }} of your use over {{ days | days }} was things that switch on and off{{ busiest }}.
  Look first at whatever heats water, food or rooms.
{% endif %}
', 'example', '', '2024-03-04 08:00:00+00', NULL),
	(7, 'de/care.j2', '== long-run
{{ days_below | number }} of your last {{ days | days }} were under {{ below | amount | total }}. That can wear anyone down.
{{ topic.care }}
== three-weeks
For three weeks you''ve averaged {{ average | amount | total }} {{ topic.per }}, less than most adults need. {{ topic.care }}
', 'example', '', '2024-03-04 08:00:00+00', NULL),
	(8, 'de/change.j2', '{% set previous = "the night before" if topic.nights else "the day before" %}
{% set when = date | on_day %}
{% set much = after | amount(before) %}
{# Name the largest part only if it runs with the change and is a fair share of it. #}
{% set share = parts[0].amount / change if parts and change else 0 %}

{% if past_limit %}
  == outside-range
  {{ when | capitalize }} {{ much | did }}, which is outside the healthy range. {{ topic.care }}
  == take-care
  Your {{ topic.noun }} was outside the healthy range {{ when }}, at {{ much }}. {{ topic.care }}

{% elif after | close_to(before) %}
  == much-the-same
  {{ when | capitalize }} {{ after | amount | did }}, much the same as {{ previous }}.
  == steady
  Your {{ topic.noun }} held steady {{ when }}, at {{ after | amount }}.

{% elif share >= 0.2 and parts[0].feature == "weekday" %}
  {% set portion = "Most" if share > 0.55 else "Part" %}
  == weekly-rhythm
  {{ when | capitalize }} {{ much | did }}, {{ change | difference }} than {{ previous }}. {{ portion }} of that is your weekly rhythm.
  == on-cue
  Your {{ topic.noun }} {{ "rose" if change > 0 else "fell" }} by {{ change | size }} {{ when }}. It usually does at that
  point in the week, by about {{ parts[0].amount | size }}.
  == every-week
  {{ date | day | capitalize }} came to {{ much | total }} after {{ before | amount(after) }}, a turn that your week tends to take.
  {{ "What makes that day easier?" if good else "A plan made the day before could soften it." if topic.better != "hold" }}

{% elif share >= 0.2 and parts[0].moved and (parts[0].moved > 0 or not parts[0].value) %}
  {% set part = parts[0] %}
  {% set those = part.feature | shifted(part.moved) if part.is_number else part.feature | on_days(part.value or part.moved > 0) %}
  {% set next = "" if not part.lag else " the following night" if topic.nights else " the next day" %}
  {% set habit = part.amount | difference | usually ~ next %}
  == compared
  {{ when | capitalize }} {{ change | difference | did }} than {{ previous }}. {{ those | capitalize }}, {{ habit }}.
  == from-to
  Your {{ topic.noun }} {{ "rose" if change > 0 else "fell" }} by {{ change | size }} {{ when }}, to {{ much }}.
  {{ those | capitalize }}, {{ habit }}.
  == a-clue
  Why {{ much }} {{ when }}, after {{ before | amount(after) }}? One clue: {{ those }}, {{ habit }}.

{% elif share >= 0.2 %}
  == goes-with
  {{ when | capitalize }} {{ much | did }}, {{ change | difference }} than {{ previous }}. {{ "That" if share >= 1 else "About " ~ parts[0].amount | size ~ " of that" }}
  goes with a difference in {{ parts[0].feature | name }}.
  == what-differed
  Your {{ topic.noun }} went from {{ before | amount(after) }} to {{ much }} {{ when }}, along with a change in
  {{ parts[0].feature | name }}.

{% else %}
  == swing
  {{ when | capitalize }} {{ much | did }}, {{ change | difference }} than {{ previous }}{{ ": a bigger swing than usual" if unusual }}.
  == unexplained
  Your {{ topic.noun }} {{ "rose" if change > 0 else "fell" }} to {{ much }} {{ when }}, from {{ before | amount(after) }} {{ previous }}.
  == day-to-day
  {{ much | total | capitalize }} {{ when }}, after {{ before | amount(after) }} {{ previous }}{{ ", and nothing you track says why" if unusual }}.
{% endif %}
', 'example', '', '2024-03-04 08:00:00+00', NULL),
	(9, 'de/deficit.j2', '== adds-up
Your last {{ days | days }} add up to {{ amount | size }} less than usual. An early {{ "night" if topic.nights else "start" }} would begin to make it up.
== in-a-row
That''s {{ days | days }} in a row under your usual {{ usual | roughly(average) }}, averaging {{ average | roughly(usual) }}. {{ "Could tonight start earlier?" if topic.nights else "Could today have more?" }}
== behind
You''re about {{ amount | size | total }} behind after {{ days | days }}. Try to win back a little of it each time.
', 'example', '', '2024-03-04 08:00:00+00', NULL),
	(10, 'de/driver.j2', '{# A link is not a cause: say "tends to" or "goes with". Advise only when there is an action. #}
{% set flip = -1 if shape == "number" and action == "less" else 1 %}
{% set those = feature | shifted(flip * step) if shape == "number" else feature | on_days(value) %}
{% set next = "" if not lag else " the following night" if topic.nights else " the next day" %}
{% set habit = (flip * step_effect) | difference | usually ~ next %}

{% if action and lately and (lately < 6 or action == "less") %}
  == plan
  {{ those | capitalize }}, {{ habit }}. You had {{ lately }} of those in the last week: which day could
  {{ "be the next" if action == "more" else "go without" }}?
  == one-more
  {{ those | capitalize }}, the difference{{ next }} is about {{ step_effect | size }}. The last week had {{ lately }} of them,
  so one {{ "more" if action == "more" else "fewer" }} is your simplest gain.
  == count
  {{ habit | capitalize }} {{ those }}. After {{ lately }} in the last week, could you plan
  {{ lately + 1 if action == "more" else lately - 1 or "none" }} for the next?

{% elif action %}
  == best-lever
  {{ those | capitalize }}, {{ habit }}. {{ feature | advice(action, value) }}
  == in-your-hands
  This one''s in your hands: {{ those }}, {{ habit }}. {{ feature | advice(action, value) }}
  == your-own-numbers
  Of all that you track, this has the most to give: {{ those }}, {{ habit }}.
  Try it twice this week{{ " without" if action == "less" and shape != "number" }}.

{% elif lag %}
  == carries-over
  Some things carry over: {{ those }}, {{ habit }}.
  == day-after
  {{ those | capitalize }}, {{ habit }}. That''s easy to miss, since it shows a day late.
  == look-back
  It''s worth looking one day back, because {{ those }}, {{ habit }}.

{% elif good %}
  == pattern
  A pattern from your recent weeks: {{ those }}, {{ habit }}.
  == in-your-favour
  {{ those | capitalize }}, {{ habit }}, which is worth knowing when you compare one week with another.
  == go-together
  Here''s what goes with your better {{ "nights" if topic.nights else "days" }}: {{ habit }} {{ those }}.

{% else %}
  == allow-for-it
  {{ those | capitalize }}, {{ habit }}. Allow for that when you plan your {{ topic.noun }} for the week.
  == noticed
  Your own record shows that {{ habit }} {{ those }}.
  == expect-it
  {{ habit | capitalize }} {{ those }}, so expect that on such a {{ "night" if topic.nights else "day" }}.
{% endif %}
', 'example', '', '2024-03-04 08:00:00+00', NULL),
	(11, 'de/features.toml', '# What context columns are called. An entry serves the column named in its heading, and any that `match` lists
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

[sunny]
name = "sunshine"
yes = "on sunny days"
no = "on dull days"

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
unit = "cups"
higher = "on days with {value} more coffee"
lower = "on days with {value} less coffee"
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
match = ["*bed_time", "*_bedtime", "bedtime_hour", "bedtime_hours"]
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
', 'example', '', '2024-03-04 08:00:00+00', NULL),
	(12, 'de/first_look.j2', '{% set pace = average | roughly | total %}
{% if hours %}
  == peak
  Your first {{ days | days }} average {{ pace }}, with the most {{ hours | hours }}. {{ tip }}
  == busiest
  A first look at your {{ topic.noun }}: about {{ average | roughly }} {{ topic.per }}, and it''s highest {{ hours | hours }}. {{ tip }}
{% elif lowest | close_to(highest) %}
  == even
  Your first {{ days | days }} were very even, at about {{ pace }}.
  == starting-point
  Your starting point is about {{ pace }}, and it has hardly varied so far.
{% else %}
  == range
  Your first {{ days | days }} average {{ pace }}, from {{ lowest | amount(highest) }} up to {{ highest | amount }} {{ date | on_day }}.
  == first-look
  A first look at your {{ topic.noun }}: about {{ average | roughly }} {{ topic.per }}. The most so far was
  {{ highest | amount }}, {{ date | on_day }}.
{% endif %}
', 'example', '', '2024-03-04 08:00:00+00', NULL),
	(13, 'de/free_seat.j2', '{% set place = " at " ~ venue if venue else "" %}

== hardest-day
{{ date | day | capitalize }} looks like the hardest day for your {{ topic.noun }}. There is a free seat in
{{ title | quoted }}{{ place }} at {{ starts_at | time }}, if you would like it.
== get-ahead
{{ title | quoted }}{{ place }} still has room {{ date | on_day }} at {{ starts_at | time }}. It could help on what
looks like your hardest day this week.
', 'example', '', '2024-03-04 08:00:00+00', NULL),
	(14, 'de/goal.j2', '{# A goal has three parts: how last week went, the aim, and one thing to do.
   A line such as "== aim" starts a wording: the coach picks one from the case that applies.
   A line "--" starts a variant of a sentence: they take turns, week by week. #}
{% set left = (end | days_until) + (0 if topic.nights else 1) %}
{% set weekly = days == 7 and not opens and not topic.daily %}
{% set period = (end | day) if left == 1 else "today and tomorrow" if left == 2 and not topic.nights else "until " ~ end | day if left < 7 else "this week" if this_week else "for the next 7 days" %}
{% set per = "" if weekly or left == 1 else " " ~ topic.per %}
{% set figure = (target if weekly else per_day) | amount %}
{% set aim = figure | total ~ per %}
{% set usual = (baseline if weekly else usual_per_day) | roughly(target if weekly else per_day) %}
{% set reviewed = last_outcome and last.actual is not none and not limit and not held_for %}

{% if reviewed %}
  {% if weekly and last.days_recorded < 7 %}{% set per = " (" ~ per_day | amount ~ " " ~ topic.per ~ ")" %}{% set aim = aim ~ per %}{% endif %}
  {% set by = 7 if topic.daily or last.days_recorded < 7 else 1 %}
  {% set was = (last.actual / by) | amount(last.target / by) ~ (" " ~ topic.per if by == 7 else "") %}
  {% set goal = (last.target / by) | amount %}
  {# Last week''s figure may have said "a day" already. #}
  {% set again = per if weekly or by == 1 else "" %}
  {% if last.past_limit or last.too_little %}
    --
    Last week: {{ was }}.
    --
    You averaged {{ was }} last week.
    --
    Last week came to {{ was }}.
    --
    Your week ended at {{ was }}.
  {% elif last_outcome == "met" and last.weather and (last.actual - last.target) * (1 if last.mode == "more" else -1) < 0 %}
    Given the weather, last week''s {{ was }} met your goal.
  {% elif last_outcome == "met" %}
    --
    Goal met, with {{ was }}!
    --
    Last week: {{ was }}, and you did it!
    --
    You met your goal: {{ was }}.
    --
    {{ was }} last week, goal met!
  {% elif last.actual | close_to(last.target) %}
    --
    So close last week, at {{ was }}.
    --
    Last week: {{ was }}, nearly there.
    --
    Almost made it, with {{ was }}.
    --
    {{ was }} last week was a near miss.
  {% else %}
    --
    Result: {{ was }} (goal {{ goal }}).
    --
    Last week came to {{ was }}.
    --
    The week ended at {{ was }}.
    --
    It was {{ was }} last week.
  {% endif %}
{% endif %}

{% if limit %}
  == back-to-healthy
  Your {{ topic.noun }} has been {{ "below" if limit == "low" else "above" }} the healthy range lately.
  Aim to get back to {{ per_day | amount }} {{ topic.per }}. {{ topic.care }}
  == ease-back
  Let''s ease your {{ topic.noun }} back {{ "up" if limit == "low" else "down" }} to a healthy level:
  {{ per_day | amount }} {{ topic.per }} {{ period }}. {{ topic.care }}

{% elif mode == "hold" and held_for %}
  == kept-up
  Your {{ topic.noun }} has been about right for {{ held_for | number }} {{ held_for | plural("week", "weeks") }}.
  The goal stays at {{ aim }}, and we''ll speak up if that slips.
  == settled
  After {{ held_for | number }} {{ held_for | plural("week", "weeks") }}, {{ aim }} looks like a habit, so the goal stays there.

{% elif mode == "hold" and topic.better == "hold" %}
  == steady
  Your goal {{ period }} is to stay steady, at around {{ aim }}.
  == no-push
  No need to push {{ period }}: keep to around {{ aim }}.

{% elif mode == "hold" and own_target is not none %}
  {# Their own mark may be short of what is good for them, so it is never called enough. #}
  == own-target
  You''re already at your own target, so the goal is to keep to {{ aim }} or better.
  == own-mark
  Your own target stands {{ period }}: {{ aim }} or better.

{% elif mode == "hold" %}
  == plenty
  No need for {{ topic.better }} than {{ figure }}{{ per }}.
  == enough
  Just hold {{ figure }}{{ per }} {{ period }}.
  == stay
  Aim to stay at {{ figure }}{{ per }} or {{ "above" if topic.better == "more" else "below" }}.

{% elif toward %}
  {% set far = toward | amount %}
  == step-toward
  Aim for {{ figure }}{{ again if reviewed else per }}, a step toward {{ far }}.
  == on-the-way
  {{ "Your target is" if own_target else "Most adults need" }} {{ far }}: try {{ figure }} first.
  == next-step
  Next step toward {{ far }}: {{ figure }}{{ per }}.
  == building
  On the way to {{ far }}, aim for {{ figure }}.

{% elif reviewed and (target - last.actual) * (1 if mode == "more" else -1) <= target | abs / 200 %}
  {# They did better than this last week, so say what the target is measured against. #}
  == still-beats
  Now {{ figure }}{{ again }} would beat your usual {{ usual }}.
  == against-forecast
  We expect {{ usual }} next, so aim for {{ figure }}{{ per if weekly }}.
  == keep-ahead
  Aim for {{ figure }}{{ per if weekly }}, ahead of your usual {{ usual }}.

{% elif reviewed and not last.actual | close_to(baseline) and (baseline - last.actual) / (target - baseline or 1) > 1 %}
  {# Most of the way from last week to the target is expected anyway, and the action covers only the rest. #}
  == from-forecast
  Aim for {{ figure }}{{ again }}, against an expected {{ usual }}.
  == easier-week
  We now expect {{ usual }}, so try for {{ figure }}{{ again }}.
  == likelier
  Our forecast is {{ usual }}, so aim for {{ figure }}{{ again }}.

{% elif reviewed %}
  == next-aim
  Aim for {{ figure }}{{ per }} {{ period }}.
  == next-try
  {{ period | capitalize }}, try for {{ figure }}{{ per }}.
  == next-goal
  New goal: {{ aim }}.
  == next-can-you
  Can you make it {{ figure }}{{ per or " " ~ period }}?

{% else %}
  == aim
  Aim for {{ aim }} {{ period }}, {{ "up" if mode == "more" else "down" }} from about {{ usual }}.
  == goal
  Your goal {{ period }}: {{ aim }}, against an expected {{ usual }}.
  == can-you
  You''re heading for {{ usual | total }}{{ per }} {{ period }}: can you make it {{ figure }}?
{% endif %}

{% if action and not limit and not held_for %}
  {% set gain = (action.amount / 7) | size ~ " on average" if topic.averaged else action.amount | size ~ (" (" ~ action.worth | money ~ ")" if action.worth else "") %}
  {% set enough = "do it" if action.covers >= 0.95 else "do most of it" if action.covers > 0.5 else "be a good start" %}
  {% set saving = ", saving " ~ action.worth | money if action.worth else "" %}
  {% set next = "" if not action.lag else " the next night" if topic.nights else " the next day" %}
  {% if action.type == "lever" and action.shape == "number" %}
    {{ action.feature | shifted(action.step) | capitalize }},
    {{ (action.each if topic.better == "more" else -action.each) | difference | usually }}{{ next }}.
  {% elif action.type == "lever" %}
    {% set those = action.feature | such_days(action.value, action.step) %}
    --
    {{ those | capitalize }} would {{ enough }}: about {{ gain }}{{ next }}.
    --
    Try {{ those }}, for about {{ gain }}{{ next }}.
  {% elif action.type == "bedtime" %}
    --
    Bed by {{ action.time | time }}, {{ action.each | size }} early for you, would {{ enough }}.
    --
    Try lights out at {{ action.time | time }}, {{ action.each | size }} before your usual.
    --
    Start with bed at {{ action.time | time }}: that''s {{ action.each | size }} sooner.
  {% elif action.type == "always_on" and action.leak %}
    --
    Water is running day and night: stopping that saves {{ gain }} a week.
    --
    Look for a leak first, as {{ gain }} a week never stops.
  {% elif action.type == "always_on" %}
    --
    Unplug {{ action.step | number }} W of what runs day and night to save {{ gain }} a week.
    --
    {{ action.share | percent }} of it never switches off: {{ action.step | number }} W less there saves {{ gain }}.
    --
    Is anything left on for nothing? Just {{ action.step | number }} W comes to {{ gain }} a week.
    --
    Switch off {{ action.step | number }} W that''s always on, and you save {{ gain }} a week.
  {% elif action.type == "hours" %}
    --
    {{ action.share | percent }} of it goes {{ action.hours | hours }}: {{ action.cut | percent }} less then would {{ enough }}{{ saving ~ " a week" if saving and days < 7 else saving }}.
    --
    Using {{ action.cut | percent }} less {{ action.hours | hours }} would save {{ gain }} a week.
    --
    It peaks {{ action.hours | hours }}: {{ action.cut | percent }} off then is {{ gain }} a week.
    --
    You use most {{ action.hours | hours }}: {{ action.cut | percent }} less then is {{ gain }} a week.
  {% elif action.type == "weekday" %}
    --
    {{ action.date | day | capitalize }} has the most room: an average one is worth {{ gain }}.
    --
    Start with {{ action.date | day }}, usually {{ gain }} {{ "under" if topic.better == "more" else "over" }} your average.
    --
    {{ action.date | day | capitalize }} is often {{ action.was | roughly(action.usual) }}:
    {{ action.usual | roughly(action.was) }} would {{ enough }}{{ saving }}.
  {% else %}
    {% set had = action.was | roughly(action.usual) %}
    {% set one = "night" if topic.nights else "day" %}
    --
    {{ action.date | day | capitalize }} was {{ had }}: a usual {{ action.usual | roughly(action.was) }} would {{ enough }}{{ saving }}.
    --
    A usual {{ one }} in place of one like {{ action.date | day }} is worth {{ gain }}.
    --
    Avoid one {{ one }} like {{ action.date | day }}, at {{ had }}, and you {{ "gain" if topic.better == "more" else "save" }} {{ gain }}.
    --
    {{ action.date | day | capitalize }} ran {{ gain }} {{ "under" if topic.better == "more" else "over" }} your usual: watch for {{ one }}s like it.
  {% endif %}
{% endif %}
{{ tip if mode != "hold" and (not action or action.type in ("hours", "day", "weekday")) }}
', 'example', '', '2024-03-04 08:00:00+00', NULL),
	(15, 'de/goal_progress.j2', '{% set pace = average | amount(per_day) | total ~ " " ~ topic.per %}
{% set left = days_left | days %}
{# Name the daily amount needed only when it asks for more effort: nobody should be told to slacken. #}
{% set way = mode if mode != "hold" else topic.better %}
{% set stretch = {"more": per_day > average, "less": per_day < average, "hold": not per_day | close_to(average)}[way] %}
{% set leap = (per_day - average) | abs > 0.3 * average | abs %}
{% set needed = per_day | amount | total ~ (" " ~ end | day if days_left == 1 else " " ~ topic.per) %}

{% if status == "past_limit" %}
  == outside-range
  You''re averaging {{ pace }} this week, outside the healthy range. Your health comes before the goal. {{ topic.care }}
  == health-first
  At {{ pace }}, this week is outside the healthy range so far, so set the goal aside for now. {{ topic.care }}

{% elif too_little and (status != "behind" or leap or not stretch) %}
  == rest
  You''re averaging {{ pace }} this week. Whatever the goal says, leave room for more when you can.
  == more-when-you-can
  So far this week it''s {{ pace }}. More than that is welcome whenever it''s possible.

{% elif status == "reached" %}
  == reached
  You''ve reached this week''s {{ topic.noun }} goal with {{ left }} to spare!
  == in-the-bag
  This week''s goal is in the bag already, at {{ pace }}.
  == early
  Done early: {{ so_far | amount }} so far has met your goal for the whole week.

{% elif status == "out_of_reach" %}
  == let-it-go
  This week''s {{ topic.noun }} goal looks out of reach, and that''s fine. A fresh one is on its way.
  == no-catching-up
  You''re averaging {{ pace }} this week. There''s no need to chase the goal now: next week is a fresh start.

{% elif not stretch %}
  == keep-pace
  You''re averaging {{ pace }}. Keep that up for {{ left }} and your goal is met.
  == stay-the-course
  With {{ left }} to go, your pace of {{ pace }} is enough for your goal.

{% elif leap and status != "behind" %}
  == best-to-come
  You''re averaging {{ pace }} this week. Going by your habits, the rest of the week could still bring you to your goal.
  == still-open
  Your {{ topic.noun }} goal is still open: we expect the rest of the week to go better than its start.

{% elif leap %}
  == strong-finish
  Your goal would take {{ needed }} from here. That''s a big change, so don''t force it: any progress counts.
  == long-shot
  At {{ pace }} so far, this week''s goal is a stretch. A small change is still worth it. {{ tip }}

{% else %}
  == still-possible
  With {{ left }} to go, {{ needed }} still meets your goal. {{ tip }}
  == from-here
  You''re at {{ pace }} so far, and {{ needed }} from here would reach your goal. {{ tip }}
  == what-it-takes
  So far it''s {{ pace }}. Make it {{ per_day | amount(average) }} until {{ end | day }}, and your goal is met. {{ tip }}
  == within-reach
  Your goal is within reach if you make it {{ needed }}. {{ tip }}
{% endif %}
', 'example', '', '2024-03-04 08:00:00+00', NULL),
	(16, 'de/goal_review.j2', '{% if away and (outcome == "unknown" or actual is none) %}
  == seemed-away
  Much of last week was so quiet that you may have been away, so your {{ topic.noun }} goal doesn''t count.
  == not-a-usual-week
  Last week looked like time away, so we haven''t judged your {{ topic.noun }} goal.

{% elif outcome == "unknown" or actual is none %}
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

  {% elif too_little %}
    == a-step
    Last week {{ result }}, for a goal of {{ goal }}. That''s still short of what most adults need, so we''ll keep building.
    == still-short
    The goal was {{ goal }}, and {{ result }}. There''s more to gain, a step at a time.

  {% elif outcome == "met" and weather and (actual - target) * (1 if mode == "more" else -1) < 0 %}
    == given-the-weather
    Last week {{ result }}. The weather goes with about {{ weather | size }} of that, so your goal of {{ goal }} counts as met.
    == weather-allowed
    Allowing {{ weather | size }} for weather that nobody expected, you met last week''s goal: {{ result }}.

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
', 'example', '', '2024-03-04 08:00:00+00', NULL),
	(17, 'de/leak.j2', '{% set cost = ", or " ~ worth | money ~ " a month" if worth else "" %}

== never-stopped
Water has run every hour since {{ since | date }}, even at night: about {{ per_day | roughly }} a day{{ cost }}. It may be a
leak, so check toilets and taps.
== meter-test
A possible leak: {{ flow | roughly }} an hour has flowed all night long{{ cost }}. Turn everything off and see if the meter
still moves.
== still-running
Your water meter hasn''t rested for {{ days | days }}. That''s {{ per_day | roughly }} a day{{ cost }}. Listen for a toilet that
keeps refilling.
', 'example', '', '2024-03-04 08:00:00+00', NULL),
	(18, 'de/milestone.j2', '{% set reached = amount | amount %}
{% if days_before and days < days_before %}
  == sooner
  You passed {{ reached }} for {{ date | month }} {{ date | on_day }}, in {{ (days_before - days) | days }} fewer than last month.
  == faster
  {{ reached }} this month took you {{ days | days }}, against {{ days_before | number }} the month before.
{% else %}
  == passed
  {{ date | day | capitalize }} took your {{ date | month }} past {{ reached }}, in {{ days | days }} of tracking.
  == adds-up
  It adds up: {{ reached }} in {{ date | month }} so far, reached {{ date | on_day }}.
  == mark
  That''s {{ reached }} since the start of {{ date | month }}: you got there {{ date | on_day }}.
{% endif %}
', 'example', '', '2024-03-04 08:00:00+00', NULL),
	(19, 'de/not_enough_data.j2', '{% set needed = days_needed | days %}

{% if reason == "stopped_tracking" %}
  == welcome-back
  We haven''t seen your {{ topic.noun }} for a while. Whenever you''re ready, {{ needed }} of tracking will get us going again.
  == check-device
  Nothing has come in lately for your {{ topic.noun }}. If that''s a surprise, check that tracking is on:
  we need {{ needed }} to pick up again.
{% else %}
  == getting-to-know
  We''re still getting to know your {{ topic.noun }}. Track it for {{ needed }} more and we can set your goal.
  == nearly-there
  {% if days_recorded %}That''s {{ days_recorded | days }} recorded so far.{% endif %}
  With {{ needed }} more of tracking, you get a first goal for your {{ topic.noun }}.
{% endif %}
', 'example', '', '2024-03-04 08:00:00+00', NULL),
	(20, 'de/outlook.j2', '{% set hard = hardest_expected | roughly(easiest_expected) %}
{% set easy = easiest_expected | roughly(hardest_expected) %}
{% set higher = hardest_expected > easiest_expected %}
{% set at = hours | hours %}

{% if hardest_expected | close_to(easiest_expected) %}
  == even
  The week ahead looks even: expect {{ ("about " ~ hard) | total }} {{ topic.per }}.
  == no-stand-out
  Your {{ topic.noun }} should vary little in the week ahead, at about {{ hard }} {{ topic.per }}.

{% elif topic.nights %}
  == shortest-night
  {{ hardest | day | capitalize }} looks like your {{ "longest" if higher else "shortest" }} of the week, at about {{ hard }}.
  Keep that evening simple.
  == protect
  The night to protect is {{ hardest | day }}: you''re likely to get about {{ hard | total }}, against {{ easy }} {{ easiest | on_day }}.
  == start-earlier
  Expect about {{ easy | total }} {{ easiest | on_day }}, but {{ hard }} {{ hardest | on_day }}. Could that one start earlier?

{% else %}
  == hardest
  {{ hardest | day | capitalize }} looks like the hardest day of the week for your {{ topic.noun }}, at about
  {{ hard }}{% if at %}, with its {{ "peak" if higher else "lull" }} {{ at }}{% endif %}. {{ tip if tip | length < 55 }}
  == plan-ahead
  Plan ahead for {{ hardest | day }}: we expect {{ ("about " ~ hard) | total }}, against {{ easy }} {{ easiest | on_day }}.
  {% if at %}The time to watch is {{ at }}.{% endif %}
  == borrow
  You''re heading for about {{ easy | total }} {{ easiest | on_day }}, but {{ hard }} {{ hardest | on_day }}.
  What could the harder day borrow from the easier?
  == most-room
  {{ hardest | day | capitalize }} has the most room this week, at a likely {{ hard | total }}.
  Decide now what you''ll do differently{{ " " ~ at if at }}.
{% endif %}
', 'example', '', '2024-03-04 08:00:00+00', NULL),
	(21, 'de/peak.j2', '{# Never suggest running a machine while people sleep: fire services advise against it. #}
{% set when = hours | hours ~ (" " ~ weekdays | weekdays if weekdays else "") %}

{% if avoids %}
  == already-clear
  Your timing suits your tariff: {{ (1 - share) | percent }} of your electricity is bought outside the dear hours, which run {{ when }}.
  == well-timed
  Power costs most {{ when }}, and those are already among your quieter hours. Carry on as you are.

{% else %}
  == move-the-washing
  You use {{ amount | roughly }} a week at the top price, {{ when }}. Move {{ moved | roughly }} of it, such as washing or
  dishes, and save {{ saving | money(currency) }} a month.
  == same-power-less-money
  Same power, {{ saving | money(currency) }} a month less: shift {{ moved | roughly }} a week out of the dear hours,
  {{ when }}. A delay timer can do it for you.
  == dear-share
  {{ share | percent }} of your electricity is bought when it costs most, {{ when }}. Running {{ moved | roughly }} a week at
  other times saves {{ saving | money(currency) }} a month.
{% endif %}
', 'example', '', '2024-03-04 08:00:00+00', NULL),
	(22, 'de/peers.j2', '{# Someone who is ahead gets approval, and is not told the median: it would be a reason to slip. #}
{% set week = "the week of " ~ start | date %}
{% set own = amount | amount(median) %}

{% if standing == "ahead" %}
  == ahead
  At {{ own | total }} {{ topic.per }} in {{ week }}, you did better than most of the {{ group_size }} or more others in your
  group. Well done!
  == setting-the-pace
  You''re setting the pace for your group: {{ own | did }} {{ topic.per }} in {{ week }}. Those habits are worth keeping.

{% elif standing == "level" %}
  == in-the-middle
  In {{ week }} {{ own | did }} {{ topic.per }}, right in the middle of your group. One small change would put you in front.
  == like-the-others
  Your {{ topic.noun }} is typical of your group, at {{ own }} {{ topic.per }}. It wouldn''t take much to lead the field.

{% elif topic.better == "less" and median > 0 and amount > 2 * median %}
  {# So wide a gap is seldom habit alone, and its price would be no saving that anyone could make. #}
  == far-apart
  In {{ week }} {{ own | did }} {{ topic.per }}, over twice your group''s {{ median | roughly(amount) }}. Needs differ, but is one
  big thing behind it?
  == a-tenth
  Your {{ topic.noun }} is well above your group''s: {{ own }} {{ topic.per }} against {{ median | roughly(amount) }}. Needs differ,
  but a tenth less {{ "would save " ~ (worth.money * amount / (amount - median) / 10) | money(worth.currency) ~ " a month" if worth else "may be in reach" }}.

{% else %}
  == others-manage
  In {{ week }} {{ own | did }} {{ topic.per }}, against a typical {{ median | roughly(amount) }} in your group.
  {{ "That gap is worth " ~ worth | money ~ " a month." if worth else "Could you close a little of that gap?" }}
  == within-reach
  The middle of your group is {{ median | roughly(amount) | total }} {{ topic.per }}, and you''re at {{ own }}.
  {{ "Meeting them halfway would save " ~ (worth.money / 2) | money(worth.currency) ~ " a month." if worth else "Everyone''s life differs, but a step their way may be in reach." }}
{% endif %}
', 'example', '', '2024-03-04 08:00:00+00', NULL),
	(23, 'de/pictures.toml', '# The labels of the charts, and of the page that `coach advise --html` writes.
# A {gap} is filled in by the coach; {per} is "a day" or "a night". Your own copy need hold only what differs.

[chart]
average = "Average"
goal = "Goal"
recorded = "Recorded"
not_recorded = "not recorded"
between = "{low} to {high}"
entry = "{name}: {value}"  # in alt text
hours = "{hours}h"
minutes = "{minutes} min"
hours_and_minutes = "{hours}h {mm}"

[first_look]
title = "Your first days"
caption = "About {average} {per}, from {low} to {high}."

[recent]  # for a kind with no chart of its own
title = "Your last two weeks"
caption = "Recorded: {count} of 14."

[goal]
title = "Your goal for the days ahead"
caption = "Your goal is {goal} {per}. With no change, expect {usual}."
week_caption = "Your goal is {week}, or {goal} {per}. With no change, expect {usual} in the week."
past = "The week before"
forecast = "Expected"

[goal_progress]
title = "Your week so far"
caption = "You are averaging {average} {per}. Your goal is {goal}."
needed = "Needed from here: {amount} {per}"

[goal_review]
title = "How your week went"
caption = "You averaged {average} {per}. Your goal was {goal}."
week_caption = "The week came to {actual}. Your goal was {week}, or {goal} {per}."
unknown = "Your goal was {goal} {per}. Too little was recorded to tell how it went."

[streak]
day = "{count} on target in a row"
week = "{count} weekly goals met in a row"
caption = "You averaged {average} {per}. The target was {goal}."

[recap]
title = "Your {month}"
caption = "Your average {per}."

[milestone]
title = "{amount} this month"
caption = "How many recorded days it took."

[deficit]
title = "{amount} less than usual"
caption = "The latest ones averaged {average}, against your usual {usual}."
usual = "Your usual"

[care]
title = "Your last three weeks"
caption = "{count} of the {days} recorded were under {below}."
average = "Your average"
below = "Too little is under"

[outlook]
title = "The week ahead"
caption = "{hardest} looks hardest, at {hard}, and {easiest} easiest, at {easy}."
hardest = "Hardest"
easiest = "Easiest"

[anomaly]
title = "{day} stood out"
caption = "It came to {actual}, against an expected {expected}."
doubt = "It shows {actual}, against the usual {expected}. It has not been counted."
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
lagged = "The day before: {name}"
unexplained = "Not accounted for"

[what_if]
title = "What if?"
title_of = "{day}, with one thing different"
was = "What happened"
without = "Without {label}"

[trigger]
title = "When you tend to go off track"
caption = "The share of days that were well off your usual level."
otherwise = "The rest of the time"
count = "{share} ({count} of {days})"

[driver]
title = "A pattern in your days"
caption = "{when}, {habit}."
next_day = "{when}, {habit} the next day."
next_night = "{when}, {habit} the following night."
none = "No difference"
estimate = "Best estimate"
interval = "Likely range (95%): {low} to {high}"

[shift]
title = "A new level"
caption = "Since {since}, {after} {per}. Before that, {before}."
before = "Before: {amount}"
after = "Since: {amount}"

[record]
day = "A personal best"
week = "Your best week"
caption = "Nothing in the {days} before was as good."
averages = "Averages {per}. No week in the {days} before was as good."
weeks = "{count} weeks"
this_week = "The latest week"
previous = "The best before it"
usual = "Your average"

[regularity]
title = "Your bedtimes"
caption = "Most nights, between {early} and {late}."
nights = "Recent nights"
aim = "To aim for: {time}"
band = "Within half an hour"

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

[always_on]
title = "Always on"
caption = "Your home draws {watts} day and night: {share} of all it uses."
watts = "{n} W"
rest = "An average day"
before = "Before"
now = "Now"

[breakdown]
title = "Where it went"
caption = "The {total} of the last week, in parts."
always_on = "Always on"
heating = "Heating"
cooling = "Cooling"
other = "Everything else"

[bill]
title = "Your bill"
caption = "This period is heading for about {expected}."
previous = "The period before"
so_far = "So far"
estimated = "So far, partly estimated"
expected = "Expected"
range = "Likely range (80%)"

[peak]
title = "Your dearest hours"
caption = "You use {amount} a week at the highest price, {hours}."
dear = "Dear hours"
other = "Other hours of an average day"

[solar]
title = "Your spare sunshine"
caption = "{exported} has lately gone to the grid, most of all {hours}."
imported = "From the grid"
exported = "To the grid"

[leak]
title = "The water never stops"
caption = "At least {flow} ran in every hour, night included."
per_day = "Running away in a day"
flow = "Constant flow"
rest = "Other use"

[peers]
title = "You and your group"
caption = "Your average day in one week, beside the middle of at least {count} others."
you = "You"
median = "Typical of your group"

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
', 'example', '', '2024-03-04 08:00:00+00', NULL),
	(24, 'de/recap.j2', '{% set name = start | month %}
{% set pace = per_day | amount | total ~ " " ~ topic.per %}
{% set met = "You met " ~ goals_met | number ~ " of " ~ goals | number ~ " weekly " ~ topic.noun ~ " " ~ goals | plural("goal", "goals") ~ "." if goals_met and healthy else "" %}
{% set top = "Your best " ~ ("night" if topic.nights else "day") ~ " was " ~ best | amount ~ "." if best is not none and healthy else "" %}

{% if before is none %}
  == first-month
  Your {{ name }} in one number: {{ pace }}. {{ met or top }}
  == average
  In {{ name }} you averaged {{ pace }}, a mark to measure next month against. {{ top }}
{% elif per_day | close_to(before) %}
  == level
  {{ name }} matched {{ start | add_days(-1) | month }}, at {{ pace }}. {{ met or top }}
  == steady
  A steady month: {{ pace }} in {{ name }}, much as the month before. {{ met or top }}
{% elif good %}
  == better
  {{ name }} beat {{ start | add_days(-1) | month }}: {{ pace }}, against {{ before | amount(per_day) }}. {{ met or top }}
  == gain
  You averaged {{ pace }} in {{ name }}, {{ (per_day - before) | difference }} than the month before. {{ met or top }}
{% else %}
  == against
  {{ name }} came to {{ pace }}, against {{ before | amount(per_day) }} in {{ start | add_days(-1) | month }}. {{ met or top }}
  == moved
  Your {{ name }}: {{ pace }}, {{ (per_day - before) | difference }} than the month before. {{ met or top }}
{% endif %}
', 'example', '', '2024-03-04 08:00:00+00', NULL),
	(25, 'de/record.j2', '{% set each = 7 if span == "week" and topic.daily else 1 %}
{% set per = " " ~ topic.per if each > 1 else "" %}
{% set best = (amount / each) | amount(previous / each) %}
{% set old = (previous / each) | amount(amount / each) %}
{% set weeks = (days / 7) | int %}
{% set stretch = weeks ~ " weeks" if weeks >= 4 or span == "week" else days | days %}

{% if span == "week" %}
  == best-week
  The week to {{ date | day }} beat each of the {{ stretch }} before it, at {{ best | total }}{{ per }}. What would you keep from it?
  == new-mark
  A new weekly mark for your {{ topic.noun }}: {{ best }}{{ per }}, where the best of the previous {{ stretch }} was {{ old }}.
  == seven-good-days
  Seven {{ "nights" if topic.nights else "days" }} added up to your best week in {{ stretch }}: {{ best | total }}{{ per }},
  against the usual {{ (usual / each) | roughly(amount / each) }}. Plan this one the same way.

{% elif topic.nights %}
  == longest-night
  {{ date | day | capitalize }} was your longest in {{ stretch }}: {{ best | total }}. Try the same evening again.
  == best-rest
  {{ best | did | capitalize }} {{ date | on_day }}, more than on any night in the last {{ stretch }}. Notice how today feels.
  == rested
  Your best night of the last {{ stretch }}: {{ best }} {{ date | on_day }}, past the {{ old }} that stood before.

{% else %}
  == best-day
  {{ date | day | capitalize }} was your best day in {{ stretch }}: {{ best | did }}. What made it work?
  == beat-it
  A personal best {{ date | on_day }}: {{ best | total }}, beating the {{ old }} that led the last {{ stretch }}.
  == shows-what
  {{ best | did | capitalize }} {{ date | on_day }}, your {{ "highest" if amount > previous else "lowest" }} in {{ stretch }}.
  One more day like it would lift the whole week.
  == to-remember
  No day in the last {{ stretch }} matches {{ date | day }}, at {{ best | total }} against your usual
  {{ usual | roughly(amount) }}. Remember how you did it.
{% endif %}
', 'example', '', '2024-03-04 08:00:00+00', NULL),
	(26, 'de/regularity.j2', '{% if pattern == "weekend" %}
  {% set later = (weekend_shift * 4) | round / 4 %}
  {% set by = (later * 60) | int ~ " minutes" if later < 2 else later | number(1) ~ " hours" %}
  == later-weekends
  On Friday and Saturday you go to bed about {{ by }} later. Staying nearer {{ bedtime | time }} on one of them makes Monday easier.
  == jet-lag
  Your weekends run {{ by }} behind your weeknights, like a small jet lag. Could you halve that this weekend?
  == two-clocks
  You keep two bedtimes: {{ bedtime | time }} in the week, and around {{ (bedtime + later) | time }} at weekends.
  Try meeting in the middle on Friday.

{% elif pattern == "scattered" %}
  == range
  Your bedtime wanders between {{ early | time }} and {{ late | time }}. Aim for {{ bedtime | time }} on three nights this week.
  == pick-a-time
  A regular bedtime makes sleep come more easily, and yours moves a lot. {{ bedtime | time }} is your middle ground: set a reminder for it.
  == anchor
  Some nights you''re in bed by {{ early | time }}, others not until {{ late | time }}. Could {{ bedtime | time }} be your anchor?

{% else %}
  == like-clockwork
  You go to bed like clockwork, nearly always between {{ early | time }} and {{ late | time }}. That''s worth protecting.
  == steady
  Your bedtime barely moves from {{ bedtime | time }}. Keep to it when the week gets busy.
  == good-rhythm
  Night after night you turn in around {{ bedtime | time }}, and a steady rhythm is one of the best things for sleep.
{% endif %}
', 'example', '', '2024-03-04 08:00:00+00', NULL),
	(27, 'de/shift.j2', '{# A shift has happened. Do not promise that it will last. #}
{% set start = since | date %}
{% set now = after | roughly(before) %}
{% set was = before | roughly(after) %}
{% set gap = (after - before) | size %}
{% set way = "up" if after > before else "down" %}
{% set at = hours | hours %}
{% set share = weather / (after - before) if weather and after != before else 0 %}
{% set cause = "colder weather" if colder else "warmer weather" %}
{% set is_cold = colder and not weather and after > before %}

{% if past_limit %}
  == outside-range
  Since {{ start }} you''ve averaged {{ now | total }} {{ topic.per }}, which is outside the healthy range. {{ topic.care }}
  == take-care
  Your {{ topic.noun }} has been outside the healthy range since {{ start }}, at {{ now }} {{ topic.per }}. {{ topic.care }}

{% elif maybe_away %}
  == away
  Your {{ topic.noun }} has been very low since {{ start }}: {{ now }} {{ topic.per }}, down from {{ was }}. Are you away?
  == gone-quiet
  Things went quiet on {{ start }}, from {{ was }} {{ topic.per }} to {{ now }}. Is that a trip, or has something been turned off?

{% elif worth and worth.money * (after - before) > 0 and topic.better == "less" %}
  {% set why = "Most of it goes with the " ~ cause ~ "." if share >= 0.7
     else "About " ~ weather | size ~ " goes with the " ~ cause ~ "." if share >= 0.1
     else "It has turned colder too." if is_cold else "" %}
  == a-month-of-it
  Since {{ start }} your {{ topic.noun }} has been {{ way }} {{ gap }} {{ topic.per }}, or {{ worth | money }} a month. {{ why }}
  {{ "" if share >= 0.7 else "Keep doing what changed." if good else "Is something new switched on?" if topic.name == "energy" else "What changed around then?" }}
  == on-the-bill
  You''ve gone from {{ was | total }} {{ topic.per }} to {{ now }} since {{ start }}: {{ worth | money }} a month
  {{ "off" if after < before else "on" }} your bill.
  {{ why or ("What would help you hold it there?" if good else "The hours " ~ at ~ " are the place to look." if at
     else "Think back to what began that week.") }}

{% elif share >= 0.7 %}
  == the-weather
  Your {{ topic.noun }} is {{ way }} {{ gap }} {{ topic.per }} since {{ start }}, and most of that goes with the {{ cause }}.
  == in-step
  With the {{ cause }} since {{ start }}, you''ve gone from {{ was | total }} {{ topic.per }} to {{ now }}. Little else seems to have changed.
  == seasonal
  The season is showing: {{ now | total }} {{ topic.per }} since {{ start }}, against {{ was }} before, in step with the {{ cause }}.

{% elif share >= 0.1 %}
  == partly-weather
  Since {{ start }} your {{ topic.noun }} is {{ way }} {{ gap }} {{ topic.per }}. About {{ weather | size }} goes with the
  {{ cause }}. What else changed{{ " " ~ at if at else " then" }}?
  == beyond-weather
  You''ve gone from {{ was | total }} {{ topic.per }} to {{ now }} since {{ start }}. The {{ cause }} accounts for only
  {{ weather | size }}: {{ "the rest looks like your doing." if good else "is something else new?" }}
  == more-than-weather
  It''s more than the {{ cause }}, which explains {{ weather | size }}: your {{ topic.noun }} has been {{ way }} {{ gap }}
  {{ topic.per }} since {{ start }}.

{% elif is_cold %}
  == the-heating
  Since {{ start }} your {{ topic.noun }} has been up {{ gap }} {{ topic.per }}{{ ", mostly " ~ at if at }}.
  It has turned colder too: is it the heating?
  == cold-or-new
  You''ve gone from {{ was | total }} {{ topic.per }} to {{ now }} since {{ start }}, as the days got colder.
  Is that heating, or something new?

{% elif spikes %}
  == high-days
  Since {{ start }} you''ve had {{ spikes | days }} far above your usual {{ was }}{{ ", mostly " ~ at if at }}.
  {{ "What do they have in common?" if not good else "That''s a habit in the making." }}
  == now-and-then
  Something new comes and goes: {{ spikes }} very high days since {{ start }} have taken your {{ topic.noun }} from
  {{ was }} {{ topic.per }} to {{ now }}.
  == not-one-off
  These are no one-offs: your {{ topic.noun }} has jumped {{ spikes }} times since {{ start }}, adding {{ gap }} to your average day.

{% elif good %}
  == real-change
  That''s a real change: {{ now | total }} {{ topic.per }} since {{ start }}, {{ way }} from {{ was }}. Whatever you began then, keep it.
  == new-level
  Your {{ topic.noun }} has been {{ way }} {{ gap }} {{ topic.per }} since {{ start }}{{ ", mostly " ~ at if at }}.
  What would help you hold it there?
  == turned-a-corner
  You turned a corner around {{ start }}, from {{ was | total }} {{ topic.per }} to {{ now }}. Note what changed, for the harder weeks.

{% elif topic.better == "hold" or (after > before) == (topic.better == "more") %}
  == moved
  Since {{ start }} you''ve averaged {{ now | total }} {{ topic.per }}, {{ way }} from {{ was }}.
  == different-level
  Your {{ topic.noun }} has been {{ way }} {{ gap }} {{ topic.per }} since {{ start }}. Is that what you intended?
  == before-and-after
  Before {{ start }}, a usual {{ "night" if topic.nights else "day" }} was {{ was | total }}. Since then it has been {{ now }}.

{% else %}
  == what-changed
  Since {{ start }} your {{ topic.noun }} has been {{ way }} {{ gap }} {{ topic.per }}{{ ", mostly " ~ at if at }}.
  {{ "Is something new switched on?" if topic.name == "energy" and after > before else "What changed around then?" }}
  == drifted
  You''ve averaged {{ now | total }} {{ topic.per }} since {{ start }}, {{ way }} from {{ was }}.
  {{ "If you''re run down, rest comes first." if after < before else "The hours " ~ at ~ " are the place to look." if at
     else "Think back to what began that week." }}
  == way-back
  Around {{ start }} your {{ topic.noun }} moved from {{ was }} {{ topic.per }} to {{ now }}, and it has stayed there.
  {{ tip if tip | length < 60 }}
{% endif %}
', 'example', '', '2024-03-04 08:00:00+00', NULL),
	(28, 'de/solar.j2', '{% if moved %}
  == use-the-surplus
  Your panels sent {{ exported | roughly }} to the grid in {{ days | days }}, most of all {{ hours | hours }}. Run the washing or
  dishes then{{ " and save about " ~ worth | money ~ " a month" if worth else " and it''s your own power" }}.
  == sunny-hours
  On bright days you have power to spare {{ hours | hours }}. Moving {{ moved | roughly }} a week into those hours
  {{ "is worth " ~ worth | money ~ " a month" if worth else "means that much less from the grid" }}.
{% else %}
  == spare
  You had {{ exported | roughly }} to spare in {{ days | days }}, most of all {{ hours | hours }}. That''s the time for any big job.
  == sent-out
  Your panels gave the grid {{ exported | roughly }} in {{ days | days }}. If anything needs charging, plug it in {{ hours | hours }}.
{% endif %}
', 'example', '', '2024-03-04 08:00:00+00', NULL),
	(29, 'de/streak.j2', '{% if span == "week" %}
  == weeks
  That''s {{ length | number }} {{ topic.noun }} goals met in a row. Last week you averaged {{ average | amount }} {{ topic.per }}.
  == on-a-roll
  You''re on a roll: {{ length | number }} {{ length | plural("week", "weeks") }} running on target for your {{ topic.noun }}.
  == week-after-week
  Week after week, {{ length | number }} so far, you''ve met your {{ topic.noun }} goal. Can you make it {{ (length + 1) | number }}?
{% else %}
  == in-a-row
  {{ length | days }} in a row on target, averaging {{ average | amount | total }}: can you make it {{ (length + 1) | number }}?
  == running
  You''ve been on target for {{ length | days }} running, most recently on a goal of {{ per_day | amount | total }}. Keep it going!
  == streak
  That''s {{ length | days }} on target without a break, at {{ average | amount | total }} {{ topic.per }}.
  == every-one
  {{ end | day | capitalize }} made it {{ length | days }} in a row at your {{ topic.noun }} target or better.
{% endif %}
', 'example', '', '2024-03-04 08:00:00+00', NULL),
	(30, 'de/studio.toml', '# The studio''s reasons, advice, headings and notes.
# A {gap} is filled in by Coach. Your own copy need hold only what differs.

[why]
more_misses = "More misses: {reasons}."
fewer_misses = "Fewer misses: {reasons}."
more_sales = "For: {reasons}."
fewer_sales = "Against: {reasons}."
separator = "; "
own_column = "your column “{column}”"
untried_hour = "No class has been held near this hour, so this is a guess."

# A reason that ends in _high or _low is given when its measure is above or below the studio''s usual.
[misses]
lead_time_high = "booked further ahead than usual"
lead_time_low = "booked at shorter notice than usual"
days_to_go_high = "plans still have time to change"
days_to_go_low = "the class is soon"
is_trial_high = "more trial visits than usual"
is_trial_low = "few trial visits"
hour = "the time of day"
weekday = "the day of the week"
class_bookings_high = "more bookings than usual"
class_bookings_low = "fewer bookings than usual"
party_size_high = "groups that booked together"
party_size_low = "few group bookings"
venue_record_high = "this venue is often missed"
venue_record_low = "people tend to turn up at this venue"
item_record_high = "this kind of class is often missed"
item_record_low = "people tend to turn up for this kind of class"
time_record_high = "this day and time is often missed"
time_record_low = "people tend to turn up at this day and time"
slot_record_high = "this class has been missed more than most lately"
slot_record_low = "this class has been missed less than most lately"
member_cancels_high = "these members cancel more than most"
member_cancels_low = "these members cancel less than most"
member_no_shows_high = "these members fail to show more than most"
member_no_shows_low = "these members fail to show less than most"
member_bookings_high = "these members have booked often before"
member_bookings_low = "these members have booked little before"
affinity_high = "it is these members'' usual kind of class"
affinity_low = "it is not these members'' usual kind of class"
alike_bookings_record_high = "bookings like these are often missed"
alike_bookings_record_low = "bookings like these are mostly kept"
recent_drift_high = "misses at this venue have lately run above the forecast"
recent_drift_low = "misses at this venue have lately run below the forecast"

[sales]
capacity_high = "more seats than usual"
capacity_low = "fewer seats than usual"
hour = "the time of day"
weekday = "the day of the week"
booked = "its bookings so far"
pair_classes_high = "it has run here many times"
pair_classes_low = "it has not run here much"
days_since_release_high = "it has been out a while"
days_since_release_low = "it came out lately"
km_to_nearest_venue_high = "the next venue is far off"
km_to_nearest_venue_low = "another venue is near"
pair_sales = "how it has sold here lately"
item_sales = "how it has sold at all venues"
venue_sales = "how this venue has sold lately"
season_lift_high = "this week was busy last year"
season_lift_low = "this week was slow last year"
weekday_lift_high = "this day of the week sells well"
weekday_lift_low = "this day of the week is slow"
slot_lift_high = "this day and time sells well here"
slot_lift_low = "this day and time is slow here"
people_value_high = "others with the same people sold well"
people_value_low = "others with the same people sold less"
tags_value_high = "others of its kind sold well"
tags_value_low = "others of its kind sold less"
share_of_venue_seats = "the share of seats that the schedule gives it"

# Why an item is suggested. Members may read these.
[because]
popular = "popular lately"
similar = "like your pick {title}"
together = "often picked by those who picked {title}"
again = "you have picked it before"
new = "new"
available = "available, and nothing else fits better"

[advice]
add = "Add a class near this one: {share} of its seats are wanted."
move = "Move it: {share} of its seats are wanted, against {better} on {day} at {time}."
drop = "Think of dropping it: only {share} of its seats are wanted."
keep = "Keep it."
wait = "Too few classes to tell yet."
untried = "No class has been held near this hour."

[headings]
starts_at = "Starts"
venue_id = "Venue"
item_id = "Item"
title = "Item"
member_id = "Member"
capacity = "Seats"
booked = "Booked"
cancel_rate = "Cancel"
no_show_rate = "No-show"
free_seats = "Free"
booking_limit = "Limit"
refill_limit = "Refill"
waitlisted = "Waiting"
let_in = "Let in"
why = "Why"
threshold = "To beat"
chance = "Chance"
above = "Above"
typical_sold = "Typical sales"
low = "Low"
high = "High"
classes = "Classes"
expected_above = "Expected above"
score = "Score"
popular = "Popular"
similar = "Similar"
together = "Together"
again = "Again"
because = "Because"
weekday = "Day"
time = "Time"
wanted = "Wanted"
occupancy = "Of seats"
week = "Week from"
full = "Full"
overbooked = "Overbooked"
seats_gained = "Gained"
overcrowded = "Overcrowded"
limit_overbooked = "Limit: overbooked"
limit_seats_gained = "Gained"
limit_overcrowded = "Overcrowded"
called = "Called above"
right = "Rightly"
were_above = "Were above"
in_range = "In range"
members = "Members"
hit_rate = "Picked one"
common_hit_rate = "With one list for all"
same_first = "Same first item"
yes = "yes"

[notes]
no_classes = "No class starts in those days. See --as-of and --days."
no_suggestions = "There is nothing to suggest: no member has a pick or booking before as-of, or no class can be booked."
limits = "Free: booked seats that will stay empty. Limit: bookings to take, counting those open now."
refill = "Refill: the limit if each cancelled place is booked again."
let_in = "Let in: how many of those waiting fit under the Limit now."
no_capacity = "A class with no capacity gets no limit. Give --capacity, or set it in the files or the rules."
no_history = "No past class has bookings with outcomes yet, so nothing is overbooked."
method = "Method: {method}. Past classes learned from: {classes}."
errors = "Error of the share missed on held-out weeks, in points: {errors}."
demand = "Four classes in five sell between Low and High. A class is called above from a chance of {cut}."
count_above = "Whole weeks are busy or slow together: expect {low} to {high} of these {classes} above."
untried = "?: no class has been held near this hour, so its sales are unknown."
left_out = "The column {column} is left out: it gives the outcome away, or is filled in only after a class."

[backtest]
full = "Of {classes} classes, {full} had more people wanting a seat than seats."
refill = "Refill would have overbooked {overbooked}, seated {gained} more and overcrowded {overcrowded}."
limit = "If cancelled places were never booked again, Limit would have overbooked {overbooked}, seated {gained} more and overcrowded {overcrowded}."
risk = "The risk accepted is {risk} of those overbooked."
no_capacity = "With no capacity there is no limit to replay. Seats were called free in {classes} classes, and too many in {wrong}."
demand = "Of {classes} classes, {were_above} beat their threshold. {called} were called above, {right} of them rightly. {in_range} sold within their range."
recommend = "{hit_rate} of members picked one of their {top} suggestions within the week, against {common_hit_rate} with one list for all."
', 'example', '', '2024-03-04 08:00:00+00', NULL),
	(31, 'de/tips.toml', '# The words of each tip. rules/tips.toml says when each one fits.

[energy]
night_timers = "Check what is on a timer overnight."
night_water = "Is a water heater on for longer than it needs?"
morning_kettle = "Boil only the water you need."
morning_shower = "If your shower is electric, a minute less counts."
day_loads = "Wait for a full load before you wash."
day_dryer = "A faster spin shortens the drying."
evening_oven = "A microwave uses far less than an oven."
evening_lids = "Lids on pans cut the cooking time."
evening_screens = "Switch screens off, not to standby."
evening_dishwasher = "Try the dishwasher''s eco cycle."
cold_curtains = "Curtains drawn at dusk keep heat in."
cold_draughts = "Blocking one draught is a cheap start."
warm_blinds = "Blinds down by day keep rooms cooler."
warm_washing = "It''s warm enough to air-dry washing."
cool_wash = "Most laundry does well on a cool wash."
standby = "Switch off at the wall what you seldom use."

[gas]
night_timer = "Does the boiler''s timer match your day?"
morning_shower = "A minute less in the shower saves hot water."
out_all_day = "If nobody is in by day, a timer can wait for you."
lids = "Lids on pans cut the cooking time."
draughts = "Blocking one draught keeps the warmth in."
radiators = "Keep furniture clear of the radiators."
hot_water = "In warm weather, set the boiler to hot water only."

[water]
night_flow = "Listen for a toilet that keeps refilling."
shower = "A minute less in the shower saves about a bucket."
washing_up = "Wash up in a bowl, not under the tap."
garden = "Water plants at dusk, when less evaporates."
full_loads = "Wait for a full load before you wash."
running_tap = "Turn the tap off while you brush your teeth."

[steps]
morning_loop = "Try a loop of the block before your day starts."
lunch_walk = "Lunch is a good time for a short walk."
afternoon_call = "Take an afternoon call on your feet."
evening_stroll = "A stroll after dinner fits there."
cold_indoors = "In the cold, stairs and shops count too."
warm_early = "In this heat, walk early or late."
ten_minutes = "Ten minutes on foot is about 1,000."
short_trip = "Could one short trip be on foot?"
one_stop = "Try getting off a stop early."
company = "Ask someone to walk with you."

[sleep]
alarm = "Try an alarm for going to bed."
dim = "Dim the lights an hour before bed."
phone_away = "Charge your phone out of reach of the bed."
caffeine = "Keep caffeine to the morning."
warm_room = "On warm nights, air the room before bed."

[screen_time]
charge_away = "Charge your phone away from the bed."
morning = "Try breakfast before the first scroll."
meal = "Try dinner with your phone out of reach."
mute = "Mute your noisiest app."
timer = "Put a timer on one app."
home_screen = "Move one app off your home screen."

[calories]
water = "Swap one sweet drink for water."
planned = "Regular, planned meals make it easier."
nuts = "A handful of nuts between meals helps."
regular = "Regular meals make it easier."

[calorie_balance]
stroll = "A gentle stroll counts too."
refuel = "Remember to refuel after being active."
', 'example', '', '2024-03-04 08:00:00+00', NULL),
	(32, 'de/titles.toml', '# The title of each kind''s push notification. A kind with none here gets the topic''s name.

[kinds]
goal = "Your {noun} goal"
goal_progress = "Your week so far"
goal_review = "How your week went"
streak = "You''re on a streak"
recap = "Your month in review"
first_look = "A first look"
milestone = "A milestone"
deficit = "Running short"
care = "About your {noun}"
anomaly = "Your {noun} stood out"
change = "What changed"
shift = "Your {noun} has changed"
record = "A personal best"
regularity = "Your bedtimes"
driver = "A pattern in your {noun}"
what_if = "What if?"
trigger = "Your harder days"
outlook = "The days ahead"
worst_condition = "Where there''s room"
best_condition = "You at your best"
not_enough_data = "Tracking your {noun}"
always_on = "What never switches off"
breakdown = "Where it goes"
bill = "Your next bill"
peak = "Your dear hours"
peers = "How you compare"
solar = "Your spare sunshine"
leak = "A possible leak"
free_seat = "A seat is free"
booking_reminder = "Your booking"
', 'example', '', '2024-03-04 08:00:00+00', NULL),
	(33, 'de/trigger.j2', '{% set those = feature | on_days(value) %}
{% set off = "high" if topic.better != "more" else "short" if topic.nights else "low" %}
{% set times = off_track_with ~ " " ~ off_track_with | plural("time", "times") %}

== pattern
Your {{ topic.noun }} often runs {{ off }} {{ those }}: {{ times }} in {{ days_with }}, against
{{ off_track_without or "none" }} in {{ days_without }} otherwise. What''s your plan for the next one?

== plan-for
One to plan for: {{ those }}, your {{ topic.noun }} ran {{ off }} {{ times }} out of {{ days_with }}.
Decide the evening before what you''ll do differently.

== weak-spot
If your {{ topic.noun }} slips, it''s most likely {{ those }}, as it has {{ times }} in {{ days_with }}.
{{ tip if tip | length < 60 }}
', 'example', '', '2024-03-04 08:00:00+00', NULL),
	(34, 'de/what_if.j2', '{# Tell of the better side, as the chart does. The lack of a label has no words, so tell of the days with it. #}
{% set way = (1 if instead > was else -1) if value else 1 if good else -1 %}
{% set moved = way * (instead - was) %}
{% set those = feature | shifted(moved) if shape == "number" else feature | on_days(value or moved > 0) %}
{% set next = "" if not lag else " the following night" if topic.nights else " the next day" %}
{% set habit = (way * effect) | difference | usually ~ next %}
{% set real = actual | amount(actual + effect) %}
{% set supposed = (actual + effect) | roughly(actual) %}

{% if lever and good %}
  == might-have
  {{ those | capitalize }}, {{ habit }}. {{ date | day | capitalize }} might have been {{ supposed }} instead of {{ real }}.
  == next-time
  {{ date | day | capitalize }}: {{ real }}. {{ those | capitalize }}, {{ habit }}.
  {{ feature | advice("more" if instead > was else "less", value) }}
  == worth-a-try
  One change could have made {{ date | day }} about {{ supposed }}: {{ those }}, {{ habit }}. Try it today?

{% elif lever %}
  == good-call
  Good call: {{ those }}, {{ habit }}, and {{ date | day }} came to {{ real }}.
  == paid-off
  {{ real | total | capitalize }} {{ date | on_day }}, and your choices helped: {{ those }}, {{ habit }}.
  == keep-doing
  {{ those | capitalize }}, {{ habit }}. Otherwise {{ date | day }} might have been {{ supposed }}, not {{ real }}.

{% else %}
  == in-context
  Some context for the {{ real | total }} {{ date | on_day }}: {{ those }}, {{ habit }}.
  == would-have
  {{ those | capitalize }}, {{ habit }}. In other conditions {{ date | day }} might have been {{ supposed }}, not {{ real }}.
  == for-scale
  {{ date | on_day | capitalize }} {{ real | did }}, and conditions counted: {{ those }}, {{ habit }}.
{% endif %}
', 'example', '', '2024-03-04 08:00:00+00', NULL),
	(35, 'de/words.toml', '# Every word that the filters write, apart from the names of columns (features.toml).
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
more = { one = "one more day", other = "{n} more days" }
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
date = "EEEE d MMMM"  # add a `first_date` if the first of a month is written otherwise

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
co2 = { amount = { other = "{n} kg of CO₂" }, decimals = 1 }
hours = { minutes = 60 }
minutes = { minutes = 1 }
clock = { clock = true }  # a time of day, in hours or minutes after midnight
clock_minutes = { minutes = 1, clock = true }
celsius = { amount = { other = "{n} °C" }, decimals = 1 }
fahrenheit = { amount = { other = "{n} °F" }, decimals = 0 }
litres = { amount = { one = "{n} litre", other = "{n} litres" } }
liters = { amount = { one = "{n} liter", other = "{n} liters" } }
cups = { amount = { one = "{n} cup", other = "{n} cups" }, decimals = 1 }
glasses = { amount = { one = "{n} glass", other = "{n} glasses" }, decimals = 1 }
miles = { amount = { one = "{n} mile", other = "{n} miles" }, decimals = 1 }
inches = { amount = { one = "{n} inch", other = "{n} inches" } }
pounds = { amount = { other = "{n} lb" }, decimals = 1 }
points = { amount = { one = "{n} point", other = "{n} points" }, decimals = 1 }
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

[topics.gas]
noun = "gas use"
total = "{amount} of gas"

# These words also suit a topic of your own for the water that people drink.
[topics.water]
noun = "water consumption"
total = "{amount} of water"
daily = true

[topics.steps]
noun = "step count"
did = "you took {amount}"
usually = "you tend to take {amount}"
most = "you tend to take the most steps"
least = "you tend to take the fewest steps"
slightly_more = "slightly more steps"
slightly_less = "slightly fewer steps"
daily = true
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
care = "If eating enough is hard, a doctor can help."

[topics.mood]
noun = "mood"
total = "{amount} for mood"
per = "on average"
daily = true

[topics.calorie_balance]
noun = "calorie balance"
total = "a calorie balance of {amount}"
daily = true
care = "If eating enough is hard, a doctor can help."
', 'example', '', '2024-03-04 08:00:00+00', NULL),
	(36, 'de/worst_condition.j2', '{% set level = expected | roughly(usual) %}
{% set each = " an hour" if per == "hour" else "" if topic.nights else " a day" %}

{% if expected | close_to(usual) %}
  == slightly
  Your {{ topic.noun }} is only slightly {{ "above" if expected > usual else "below" }} its usual level {{ when | rule }}.
  == small-gap
  {{ when | rule | capitalize }}, {{ (level ~ each) | usually }}, close to your usual level.

{% else %}
  == toughest
  {{ (topic.most if expected > usual else topic.least) | capitalize }} {{ when | rule }}: about {{ level }}{{ each }},
  against {{ usual | roughly(expected) }} on average.
  {# A tip suits a time of the week, but would ring false beside a named column. #}
  {{ tip if when | length < 3 and when[-1].feature in ["weekday", "hour"] and tip | length < 60 }}
  == most-to-gain
  {{ when | rule | capitalize }}, {{ ("about " ~ level ~ each) | usually }}, against {{ usual | roughly(expected) }} overall.
  {{ "A small change counts most there." if when | length < 3 }}
  == where-to-look
  Your {{ topic.noun }} has the most room {{ when | rule }}, when it runs at {{ level }}{{ each }} instead of
  {{ usual | roughly(expected) }}.
  == what-happens
  What usually happens {{ when | rule }}? Your {{ topic.noun }} is about {{ level }}{{ each }} then, and
  {{ usual | roughly(expected) }} on average.
{% endif %}
', 'example', '', '2024-03-04 08:00:00+00', NULL),
	(37, 'fr/goal.j2', 'En avant : {{ per_day | amount }} !', 'example', '', '2024-03-04 08:00:00+00', NULL);


--
-- Data for Name: user_topics; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.user_topics VALUES
	('ana', 'steps', true, false, NULL, 11000, NULL, NULL),
	('kai', 'steps', true, false, NULL, NULL, NULL, NULL),
	('lea', 'steps', true, false, NULL, NULL, NULL, NULL),
	('noa', 'energy', true, false, NULL, NULL, NULL, 'standard');


--
-- Data for Name: users; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.users VALUES
	('ana', 'Europe/Paris', 'fr', NULL, NULL, NULL, NULL, NULL, NULL, false, '[]', '2024-03-04 08:00:00+00', '2024-03-14 07:00:00+00', '2024-03-13', '{"goal":"fr/goal#main","recap":"fr/recap#first-month","goal_progress":"fr/goal_progress#within-reach","goal_review":"fr/goal_review#nearly"}', 7, false, NULL, NULL),
	('kai', 'Europe/Berlin', 'de', NULL, NULL, NULL, NULL, NULL, NULL, false, '[]', '2024-03-04 08:00:00+00', '2024-03-14 07:00:00+00', '2024-03-13', '{"goal":"de/goal#next-aim","recap":"de/recap#average","goal_progress":"de/goal_progress#what-it-takes","driver":"de/driver#plan","milestone":"de/milestone#passed"}', 6, false, NULL, NULL),
	('lea', 'Europe/Berlin', 'de', NULL, NULL, NULL, NULL, NULL, NULL, false, '[]', '2024-03-04 08:00:00+00', '2024-03-14 07:00:00+00', '2024-03-13', '{"goal":"de/goal#goal","shift":"de/shift#real-change"}', 6, false, NULL, NULL),
	('noa', NULL, 'en', 'NL', NULL, NULL, NULL, NULL, NULL, false, '[]', '2024-03-13 08:00:00+00', '2024-03-04 00:05:00+00', NULL, '{}', 3, true, NULL, 'flats');


--
-- Data for Name: webhooks; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.webhooks VALUES
	('9fef5147', '', 'http://127.0.0.1:9000/coach', 'whsec_QZ6hywYlO+VX0pGOEjcE2YB7Q/Edy8wKzKPttecISNA=', NULL, NULL, true, 13, '2024-03-04 08:00:00+00', NULL, NULL, 0);


--
-- Name: access_log_seq_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.access_log_seq_seq', 1, true);


--
-- Name: messages_seq_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.messages_seq_seq', 13, true);


--
-- Name: access_log access_log_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.access_log
    ADD CONSTRAINT access_log_pkey PRIMARY KEY (seq);


--
-- Name: assignments assignments_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.assignments
    ADD CONSTRAINT assignments_pkey PRIMARY KEY (user_id, experiment);


--
-- Name: coach_version coach_version_pkc; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.coach_version
    ADD CONSTRAINT coach_version_pkc PRIMARY KEY (version_num);


--
-- Name: days days_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.days
    ADD CONSTRAINT days_pkey PRIMARY KEY (user_id, date, topic);


--
-- Name: decisions decisions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.decisions
    ADD CONSTRAINT decisions_pkey PRIMARY KEY (user_id, experiment, date, slot);


--
-- Name: deliveries deliveries_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (seq, webhook_id);


--
-- Name: erasures erasures_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.erasures
    ADD CONSTRAINT erasures_pkey PRIMARY KEY (experiment, topic, arm);


--
-- Name: experiments experiments_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.experiments
    ADD CONSTRAINT experiments_pkey PRIMARY KEY (name);


--
-- Name: feedback feedback_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.feedback
    ADD CONSTRAINT feedback_pkey PRIMARY KEY (message_id);


--
-- Name: goals goals_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.goals
    ADD CONSTRAINT goals_pkey PRIMARY KEY (user_id, start, topic);


--
-- Name: insight_archive insight_archive_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.insight_archive
    ADD CONSTRAINT insight_archive_pkey PRIMARY KEY (user_id, week);


--
-- Name: insights insights_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.insights
    ADD CONSTRAINT insights_pkey PRIMARY KEY (user_id, as_of, rank);


--
-- Name: keys keys_digest_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.keys
    ADD CONSTRAINT keys_digest_key UNIQUE (digest);


--
-- Name: keys keys_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.keys
    ADD CONSTRAINT keys_pkey PRIMARY KEY (id);


--
-- Name: measurements measurements_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.measurements
    ADD CONSTRAINT measurements_pkey PRIMARY KEY (experiment);


--
-- Name: message_tombstones message_tombstones_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.message_tombstones
    ADD CONSTRAINT message_tombstones_pkey PRIMARY KEY (digest);


--
-- Name: messages messages_id_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.messages
    ADD CONSTRAINT messages_id_key UNIQUE (id);


--
-- Name: messages messages_one_a_slot; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.messages
    ADD CONSTRAINT messages_one_a_slot UNIQUE (user_id, date, slot);


--
-- Name: messages messages_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.messages
    ADD CONSTRAINT messages_pkey PRIMARY KEY (seq);


--
-- Name: observations observations_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.observations
    ADD CONSTRAINT observations_pkey PRIMARY KEY (user_id, topic, start, source, grain, part);


--
-- Name: pauses pauses_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pauses
    ADD CONSTRAINT pauses_pkey PRIMARY KEY (user_id, start);


--
-- Name: peer_weeks peer_weeks_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.peer_weeks
    ADD CONSTRAINT peer_weeks_pkey PRIMARY KEY (peer_group, start, topic);


--
-- Name: run_failures run_failures_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.run_failures
    ADD CONSTRAINT run_failures_pkey PRIMARY KEY (user_id, date);


--
-- Name: sign_ins sign_ins_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sign_ins
    ADD CONSTRAINT sign_ins_pkey PRIMARY KEY (digest);


--
-- Name: studio_members studio_members_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.studio_members
    ADD CONSTRAINT studio_members_pkey PRIMARY KEY (member_id);


--
-- Name: studio_results studio_results_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.studio_results
    ADD CONSTRAINT studio_results_pkey PRIMARY KEY (job, place);


--
-- Name: studio_rows studio_rows_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.studio_rows
    ADD CONSTRAINT studio_rows_pkey PRIMARY KEY (table_name, id);


--
-- Name: studio_state studio_state_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.studio_state
    ADD CONSTRAINT studio_state_pkey PRIMARY KEY (id);


--
-- Name: tariffs tariffs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tariffs
    ADD CONSTRAINT tariffs_pkey PRIMARY KEY (name);


--
-- Name: template_drafts template_drafts_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.template_drafts
    ADD CONSTRAINT template_drafts_pkey PRIMARY KEY (key_id, path);


--
-- Name: template_failures template_failures_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.template_failures
    ADD CONSTRAINT template_failures_pkey PRIMARY KEY (user_id, topic, kind);


--
-- Name: template_revisions template_revisions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.template_revisions
    ADD CONSTRAINT template_revisions_pkey PRIMARY KEY (number);


--
-- Name: user_topics user_topics_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.user_topics
    ADD CONSTRAINT user_topics_pkey PRIMARY KEY (user_id, topic);


--
-- Name: users users_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_pkey PRIMARY KEY (id);


--
-- Name: webhooks webhooks_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT webhooks_pkey PRIMARY KEY (id);


--
-- Name: assignments_by_experiment; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX assignments_by_experiment ON public.assignments USING btree (experiment, user_id, arm, start);


--
-- Name: deliveries_due; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX deliveries_due ON public.deliveries USING btree (webhook_id, status, next_attempt_at, seq);


--
-- Name: ix_access_log_user_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_access_log_user_id ON public.access_log USING btree (user_id);


--
-- Name: ix_deliveries_user_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_deliveries_user_id ON public.deliveries USING btree (user_id);


--
-- Name: ix_feedback_user_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_feedback_user_id ON public.feedback USING btree (user_id);


--
-- Name: ix_studio_results_member_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_studio_results_member_id ON public.studio_results USING btree (member_id);


--
-- Name: ix_studio_rows_member_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_studio_rows_member_id ON public.studio_rows USING btree (member_id);


--
-- Name: ix_template_revisions_path; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_template_revisions_path ON public.template_revisions USING btree (path);


--
-- Name: user_topics_tariff; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX user_topics_tariff ON public.user_topics USING btree (tariff, user_id);


--
-- Name: users_due; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX users_due ON public.users USING btree (due_at, id);


--
-- Name: users_peer_group; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX users_peer_group ON public.users USING btree (peer_group, id);


--
-- Name: access_log access_log_user_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.access_log
    ADD CONSTRAINT access_log_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;


--
-- Name: assignments assignments_experiment_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.assignments
    ADD CONSTRAINT assignments_experiment_fkey FOREIGN KEY (experiment) REFERENCES public.experiments(name);


--
-- Name: assignments assignments_user_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.assignments
    ADD CONSTRAINT assignments_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;


--
-- Name: decisions decisions_user_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.decisions
    ADD CONSTRAINT decisions_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;


--
-- Name: deliveries deliveries_seq_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_seq_fkey FOREIGN KEY (seq) REFERENCES public.messages(seq) ON DELETE CASCADE;


--
-- Name: deliveries deliveries_webhook_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_webhook_id_fkey FOREIGN KEY (webhook_id) REFERENCES public.webhooks(id) ON DELETE CASCADE;


--
-- Name: erasures erasures_experiment_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.erasures
    ADD CONSTRAINT erasures_experiment_fkey FOREIGN KEY (experiment) REFERENCES public.experiments(name);


--
-- Name: feedback feedback_message_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.feedback
    ADD CONSTRAINT feedback_message_id_fkey FOREIGN KEY (message_id) REFERENCES public.messages(id) ON DELETE CASCADE;


--
-- Name: goals goals_user_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.goals
    ADD CONSTRAINT goals_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;


--
-- Name: insight_archive insight_archive_user_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.insight_archive
    ADD CONSTRAINT insight_archive_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;


--
-- Name: insights insights_user_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.insights
    ADD CONSTRAINT insights_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;


--
-- Name: measurements measurements_experiment_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.measurements
    ADD CONSTRAINT measurements_experiment_fkey FOREIGN KEY (experiment) REFERENCES public.experiments(name);


--
-- Name: messages messages_user_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.messages
    ADD CONSTRAINT messages_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;


--
-- Name: pauses pauses_user_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pauses
    ADD CONSTRAINT pauses_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;


--
-- Name: run_failures run_failures_user_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.run_failures
    ADD CONSTRAINT run_failures_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;


--
-- Name: sign_ins sign_ins_key_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sign_ins
    ADD CONSTRAINT sign_ins_key_id_fkey FOREIGN KEY (key_id) REFERENCES public.keys(id) ON DELETE CASCADE;


--
-- Name: studio_results studio_results_member_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.studio_results
    ADD CONSTRAINT studio_results_member_id_fkey FOREIGN KEY (member_id) REFERENCES public.studio_members(member_id) ON DELETE CASCADE;


--
-- Name: studio_rows studio_rows_member_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.studio_rows
    ADD CONSTRAINT studio_rows_member_id_fkey FOREIGN KEY (member_id) REFERENCES public.studio_members(member_id) ON DELETE CASCADE;


--
-- Name: template_drafts template_drafts_key_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.template_drafts
    ADD CONSTRAINT template_drafts_key_id_fkey FOREIGN KEY (key_id) REFERENCES public.keys(id) ON DELETE CASCADE;


--
-- Name: template_failures template_failures_user_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.template_failures
    ADD CONSTRAINT template_failures_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;


--
-- Name: user_topics user_topics_user_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.user_topics
    ADD CONSTRAINT user_topics_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;


--
-- PostgreSQL database dump complete
--


