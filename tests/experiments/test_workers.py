import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import symbounds as sb
from symbounds.experiments.workers import run_tasks


def test_an_interruption_cancels_the_tasks_that_have_not_started():
    started, release = [], threading.Event()

    def work(task):
        started.append(task)
        if task:
            release.wait()

    def interrupt(done, total):
        raise KeyboardInterrupt

    with ThreadPoolExecutor(1) as pool:
        with pytest.raises(KeyboardInterrupt):
            run_tasks(work, 1000, executor=pool, progress=interrupt)
        release.set()
    assert started in ([0], [0, 1])


@pytest.mark.slow
def test_a_local_dask_cluster_gives_the_same_digits():
    from distributed import Client, LocalCluster

    points = np.random.default_rng(0).standard_normal((300, 40))

    def both(**options):
        return (
            sb.empirical_rademacher(sb.classes.Linear(), points, draws=4000, seed=5, **options),
            sb.simulate("hoeffding", m=50, search=5, seed=5, **options),
        )

    loopback = "127.0.0.1"
    with (
        LocalCluster(
            n_workers=2,
            processes=False,
            protocol="tcp",
            threads_per_worker=1,
            host=loopback,
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": f"{loopback}:0"},
            worker_dashboard_address=None,
        ) as cluster,
        Client(cluster) as client,
    ):
        assert both(executor=client.get_executor(pure=False)) == both()
