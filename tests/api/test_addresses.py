"""The guard alone: nothing here opens a connection or looks a name up."""

import pytest

from coach.errors import CoachError
from coach.service.settings import ServerSettings
from coach.service.webhooks.addresses import check_url

DEFAULT = ServerSettings().webhook_networks


@pytest.mark.parametrize(
    "url", ["https://app.example/hook?token=1", "https://8.8.8.8/", "http://127.0.0.1:9000/x", "http://[::1]:9000"]
)
def test_https_on_the_internet_and_loopback_are_accepted(url):
    check_url(url, DEFAULT)


@pytest.mark.parametrize(
    "host",
    [
        *("10.0.0.5", "192.168.1.1", "169.254.0.1", "100.64.0.1", "0.0.0.0", "224.0.0.1"),
        *("[fe80::1]", "[fd00::1]", "[::]", "[::ffff:10.0.0.5]", "[64:ff9b::a00:5]"),
    ],
)
def test_inner_networks_are_refused_with_the_setting_that_allows_them(host):
    with pytest.raises(CoachError, match=r"not on the public internet.*COACH_WEBHOOK_NETWORKS"):
        check_url(f"https://{host}/", DEFAULT)


def test_plain_http_is_only_for_the_operators_own_networks(monkeypatch):
    monkeypatch.setenv("COACH_WEBHOOK_NETWORKS", "10.0.0.0/8, fd00::/8")
    own = ServerSettings().webhook_networks
    check_url("http://10.0.0.5/", own)
    with pytest.raises(CoachError, match="https"):
        check_url("http://8.8.8.8/", own)
    with pytest.raises(CoachError):
        check_url("http://127.0.0.1/", own)


@pytest.mark.parametrize(
    "url", ["", "app.example/hook", "ftp://app.example", "https://", "https://a:99999", "https://a:b", "https://xn--"]
)
def test_what_is_not_a_web_address_is_refused(url):
    with pytest.raises(CoachError, match="not a web address"):
        check_url(url, DEFAULT)
