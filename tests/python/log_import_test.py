"""Importing what Lightning's CSV logger and MLflow have written."""

import math

import pytest
from frameworks import python

LIGHTNING = """
import argparse
from lightning.pytorch.loggers import CSVLogger
for rate in (0.1, 1e-5):
    logger = CSVLogger("logs", name="net")
    logger.log_hyperparams(
        {"lr": rate, "steps": 7, "sizes": (4, 5), "name": "yes", "data": argparse.Namespace(path="é")}
    )
    for step in range(3):
        logger.log_metrics({"loss": rate * step, "epoch": 0}, step)
    logger.log_metrics({"val, loss": float("nan"), "val_acc": 0.5}, 2)
    logger.save()
"""

MLFLOW = """
import os, sys
os.environ["MLFLOW_ALLOW_FILE_STORE"] = "true"
import mlflow
mlflow.set_tracking_uri(sys.argv[1])
mlflow.set_experiment("study")
for name in ("first", "deleted"):
    with mlflow.start_run(run_name=name) as run:
        mlflow.log_params({"lr": 1e-3, "model/layers": 3, "kind": "wide", "flag": True, "steps": 9})
        for step in range(3):
            mlflow.log_metric("train/loss", 1 / (step + 1), step=10 * step)
            mlflow.log_metric("stepless", step)
        mlflow.log_metric("odd", float("inf"), step=1)
mlflow.delete_run(run.info.run_id)
"""


def test_lightnings_csv_logs(lab):
    python(lab, "-c", LIGHTNING)
    lab("import", "logs")
    names = sorted(run["name"] for run in lab.json("runs"))
    assert len(names) == 2
    assert lab.curve(names[0], "loss") == {0: 0, 1: 0.1, 2: 0.2}
    assert math.isnan(lab.curve(names[0], "val, loss")[2])
    settings = lab.json("show", names[1])["settings"]
    expected = {"lr": 1e-5, "hparams.steps": 7, "sizes": [4, 5], "name": "yes", "data.path": "é"}
    assert {key: settings.get(key) for key in expected} == expected
    assert lab("import", "logs").count("is already here") == 2


@pytest.mark.parametrize(
    "text",
    [
        "loss,step\r\n0.51,4\r\n1.125,9\r\nbroken,10\r\n",
        "loss;Step\n0.51;4\n1.125;9\nbroken;10\n",
        "loss;step\n0,51;4\n1,125;9\nbroken;10\n",
    ],
)
def test_a_csv_log_that_a_spreadsheet_has_saved(lab, text):
    lab.write("one/metrics.csv", text)
    assert "such as that of 'loss' in row 4" in lab("import", "one")
    assert lab.curve("one", "loss") == {4: 0.51, 9: 1.125}


@pytest.mark.parametrize(("address", "path"), [("mlruns", "mlruns"), ("sqlite:///mlflow.db", "mlflow.db")])
def test_mlflows_stores(lab, address, path):
    python(lab, "-c", MLFLOW, address)
    lab("import", path)
    assert [run["name"] for run in lab.json("runs")] == ["first"]
    assert lab.curve("first", "train/loss") == {0: 1, 10: 0.5, 20: pytest.approx(1 / 3)}
    assert (lab.curve("first", "stepless"), lab.curve("first", "odd")) == ({0: 0, 1: 1, 2: 2}, {1: math.inf})
    settings = lab.json("show", "first")["settings"]
    expected = {"lr": 1e-3, "model/layers": 3, "kind": "wide", "flag": True, "hparams.steps": 9}
    assert {key: settings.get(key) for key in expected} == expected
