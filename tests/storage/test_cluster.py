from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier

import pytest

from termgames.storage.cluster import SILENT_SECONDS, Census, Node, Notice, Online, Report
from termgames.storage.sql import open_store
from termgames.storage.sql.cluster import CLAIM_SECONDS, FORGOTTEN_SECONDS, NOTICE_SECONDS
from tests.support import PATIENCE, until

A, B, C = (
    Node(name, f"127.0.0.1:{port}", port + 1) for name, port in zip("abc", (2, 4, 6), strict=True)
)
START = 2**33  # past what 32 bits can hold


def player(name, node, **changes):
    row = Online(name, f"{name}'s key", name, name, node=node.id, network="net", since=START)
    return row._replace(**changes)


def names(cluster, **options):
    return [each.name for each in cluster.online(**options)]


@pytest.fixture
def cluster(store, set_time):
    set_time(START)
    return store.cluster


@pytest.fixture
def at_once(place, cluster):
    """Calls a function with a cluster and a node, on each of six connections. Gives the values."""
    nodes = [Node(str(number), "link") for number in range(6)]
    barrier = Barrier(len(nodes))

    def run(action):
        def on(node):
            with closing(open_store(place, server=True, lock_seconds=PATIENCE)) as store:
                store.cluster.report(node, Report(0))
                barrier.wait(PATIENCE)
                return action(store.cluster, node)

        with ThreadPoolExecutor(len(nodes)) as pool:
            return list(pool.map(on, nodes))

    return run


def test_the_databases_time_is_whole_seconds(sql):
    ((now,),) = sql("SELECT unix_time()")
    assert type(now) is int and 1_700_000_000 < now < 10**10


def test_a_report_lists_changes_and_removes_players(cluster):
    ann = player("ann", A, doing="Snake \0 小", allows_watching=False)
    cluster.report(A, Report(2, [ann, player("bob", A)]))
    news = cluster.report(B, Report(1, [player("cy", B, since=1)]))
    assert (news.others, type(news.others), cluster.news(A).others) == (2, int, 1)
    assert names(cluster) == ["cy", "ann", "bob"] and names(cluster, most=1) == ["cy"]
    cluster.report(A, Report(1, [ann := ann._replace(room="arena")], gone=["bob"]))
    assert cluster.online(but_node=B.id) == [ann] and cluster.online()[1].allows_watching is False


def test_a_silent_nodes_players_go_and_come_back_with_it(cluster, set_time):
    cluster.report(A, Report(1, [player("ann", A)]))
    set_time(START + SILENT_SECONDS)
    assert (cluster.nodes(), names(cluster)) == ([A], ["ann"])
    set_time(START + SILENT_SECONDS + 1)
    assert (cluster.nodes(), names(cluster), cluster.news(B).others) == ([], [], 0)
    assert cluster.nodes(with_silent=True) == [A] and cluster.home("ann's key", "") is None
    assert cluster.report(A, Report(1)).is_known and names(cluster) == ["ann"]


def test_a_long_silence_is_forgotten_unless_the_node_sleeps(cluster, set_time):
    cluster.report(A, Report(1, [player("ann", A)], rooms=["den"]))
    cluster.report(sleeper := Node("sleeper", ""), Report(0))
    set_time(START + FORGOTTEN_SECONDS + 1)
    cluster.report(B, Report(0))
    assert {*cluster.nodes(with_silent=True)} == {B, sleeper} and not cluster.find_room("den")
    assert not cluster.report(A, Report(1)).is_known and names(cluster) == []


def test_a_node_learns_that_it_was_struck_off_even_if_a_player_arrives_first(cluster):
    cluster.report(A, Report(1, [player("ann", A)]))
    cluster.strike_off(A.id)
    cluster.arrive(A, player("bob", A), 2)
    assert not cluster.news(A).is_known
    assert [cluster.report(A, Report(2)).is_known for _ in "12"] == [False, True]


def test_an_arrival_counts_the_other_nodes_alone(cluster):
    cluster.report(A, Report(2, [player("ann", A), player("bob", A, network="far")]))
    assert cluster.arrive(B, player("cy", B), 1) == Census(1, 2, 1)
    assert cluster.arrive(B, player("di", B), 2) == Census(1, 2, 1)
    assert cluster.arrive(C, player("ed", C), 1) == Census(2, 4, 3)


def test_an_accounts_home_is_where_it_came_first(cluster):
    cluster.arrive(B, player("first", B, owner="key", since=1), 1)
    cluster.arrive(A, player("second", A, owner="key", since=2), 1)
    assert [cluster.home("key", but) for but in ("new", "second", "first")] == [B, B, A]


def test_a_player_who_has_moved_is_not_changed_by_their_old_node(cluster):
    cluster.arrive(A, player("ann", A), 1)
    cluster.arrive(B, moved := player("ann", B), 1)
    cluster.report(A, Report(1, [player("ann", A, doing="late")]))
    cluster.report(A, Report(0, gone=["ann"]))
    assert cluster.online() == [moved]


def test_a_room_stays_where_it_was_claimed_while_it_is_open(cluster, set_time):
    cluster.report(A, Report(0))
    assert [cluster.claim_room(node, "den") for node in (A, B)] == [A, A]
    assert cluster.find_room("Den") is None
    set_time(START + CLAIM_SECONDS)
    cluster.report(A, Report(0))
    set_time(START + 60)
    cluster.report(A, Report(1, rooms=["den"]))
    cluster.report(B, Report(1, rooms=["den"]))
    assert cluster.find_room("den") == A
    cluster.report(A, Report(0))
    assert cluster.claim_room(B, "den") == B


def test_a_claim_outlasts_a_report_from_before_the_room_is_open(cluster, set_time):
    cluster.claim_room(A, "den")
    set_time(START + CLAIM_SECONDS)
    cluster.report(A, Report(0))
    assert cluster.find_room("den") == A


def test_a_struck_off_node_gives_up_its_rooms_and_can_claim_again(cluster):
    cluster.report(A, Report(1, rooms=["den"]))
    cluster.strike_off(A.id)
    assert cluster.claim_room(B, "den") == B
    assert cluster.claim_room(A, "lair") == cluster.claim_room(B, "lair") == A


def test_notices_are_heard_in_order_for_a_while_and_no_id_comes_twice(cluster, set_time, sql):
    posted = [Notice("say", text="it's ? $1 %s"), Notice("kick", "key", node=A.id)]
    for notice in posted:
        cluster.post(notice)
    set_time(START + NOTICE_SECONDS)
    assert cluster.news(B).notices == {1: posted[0], 2: posted[1]}
    set_time(START + NOTICE_SECONDS + 1)
    assert cluster.report(B, Report(0)).notices == {} and sql("SELECT * FROM notices") == []
    cluster.post(posted[0])
    assert [*cluster.news(B).notices] == [3]


def test_nodes_at_once_agree_on_each_room_and_share_no_guest_number(at_once):
    def claim(cluster, node):
        return [(cluster.claim_room(node, str(n)), cluster.next_guest()) for n in range(10)]

    results = at_once(claim)
    assert len({tuple(node for node, _ in each) for each in results}) == 1
    assert sorted(number for each in results for _, number in each) == [*range(1, 61)]


def test_of_players_who_arrive_at_once_one_sees_all_the_others(at_once):
    counts = at_once(lambda cluster, node: cluster.arrive(node, player(node.id, node), 1))
    assert all(seen >= n for n, seen in enumerate(sorted(each.from_network for each in counts)))


@pytest.mark.slow
def test_a_node_that_is_struck_off_as_it_reports_is_told(postgres, monkeypatch):
    from termgames.storage.sql import cluster as module

    def news_and_be_struck_off(sql, node):
        found = news(sql, node)
        striking.append(pool.submit(other.cluster.strike_off, A.id))
        until(lambda: striking[0].done() or postgres.query(waiting))
        return found

    news, striking, url = module._news, [], postgres.new_database()
    waiting = "SELECT 1 FROM pg_locks WHERE NOT granted"
    with closing(open_store(url)) as store, closing(open_store(url)) as other:
        store.cluster.report(A, Report(1, [player("ann", A)]))
        with ThreadPoolExecutor(1) as pool, monkeypatch.context() as patch:
            patch.setattr(module, "_news", news_and_be_struck_off)
            first = store.cluster.report(A, Report(1))
            striking[0].result()
        assert not (first.is_known and store.cluster.report(A, Report(1)).is_known)
