"""What the second release stores beyond the first."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("game", sa.Column("heard_at", sa.DateTime(timezone=True), nullable=True))
    op.add_column("press", sa.Column("real", sa.JSON(none_as_null=True), nullable=True))
    op.add_column("member", sa.Column("language", sa.String(), nullable=True))
    op.add_column("member", sa.Column("undo", sa.JSON(none_as_null=True), nullable=True))
    op.add_column("member", sa.Column("promised", sa.String(), nullable=True))
    op.add_column("member", sa.Column("until", sa.DateTime(timezone=True), nullable=True))
    op.add_column("member", sa.Column("name", sa.String(), nullable=True))
    op.add_column("game", sa.Column("resume_at", sa.DateTime(timezone=True), nullable=True))
    op.add_column("game", sa.Column("tournament", sa.String(), nullable=True))
    op.create_index("ix_game_tournament", "game", ["tournament"])
    op.create_table(
        "tournament",
        sa.Column("name", sa.String(), primary_key=True),
        sa.Column("owner_id", sa.Integer(), sa.ForeignKey("member.id"), nullable=False),
        sa.Column("scoring", sa.String(), nullable=False),
    )
    op.add_column("member", sa.Column("remind_at", sa.DateTime(timezone=True), nullable=True))
    op.add_column("member", sa.Column("digest_days", sa.Integer(), nullable=True))
    op.add_column("member", sa.Column("digest_at", sa.DateTime(timezone=True), nullable=True))
    op.add_column("game", sa.Column("statements_due", sa.DateTime(timezone=True), nullable=True))
    op.create_table(
        "note",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("game_id", sa.Integer(), sa.ForeignKey("game.id"), nullable=False),
        sa.Column("author_id", sa.Integer(), sa.ForeignKey("member.id"), nullable=False),
        sa.Column("phase", sa.String(), nullable=True),
        sa.Column("text", sa.String(), nullable=False),
    )
    op.create_index("ix_note_game_id", "note", ["game_id"])
