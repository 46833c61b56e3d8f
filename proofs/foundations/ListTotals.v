(** * Sums over a list

    Union bounds, Massart's lemma and laws of finite support all add up
    finitely many terms. *)

From Coq Require Export List.
From Symbounds Require Export Expectation.

Fixpoint list_total {K} (f : K -> R) (l : list K) : R :=
  match l with nil => 0 | k :: l' => f k + list_total f l' end.

Section Totals.
Context {K : Type}.
Implicit Types (f g : K -> R) (l : list K).

Lemma list_total_mono f g l :
  (forall k, In k l -> f k <= g k) -> list_total f l <= list_total g l.
Proof.
  induction l; cbn; intros below; [lra | apply Rplus_le_compat; auto].
Qed.

Lemma list_total_const c l : list_total (fun _ => c) l = INR (length l) * c.
Proof. induction l; cbn [length list_total]; rewrite ?S_INR; cbn; lra. Qed.

Lemma list_total_add f g l :
  list_total (fun k => f k + g k) l = list_total f l + list_total g l.
Proof. induction l; cbn; lra. Qed.

Lemma list_total_scale c f l :
  list_total (fun k => c * f k) l = c * list_total f l.
Proof. induction l as [| k l IH]; cbn; rewrite ?IH; ring. Qed.

Lemma list_total_app f l l' :
  list_total f (l ++ l') = list_total f l + list_total f l'.
Proof. induction l; cbn; lra. Qed.

Lemma list_total_nonneg f l : (forall k, 0 <= f k) -> 0 <= list_total f l.
Proof.
  intros nonneg. rewrite <- (Rmult_0_r (INR (length l))), <- list_total_const.
  now apply list_total_mono.
Qed.

Lemma le_list_total f l k :
  (forall k, 0 <= f k) -> In k l -> f k <= list_total f l.
Proof.
  intros nonneg. induction l as [| j l IH]; cbn; [easy |].
  pose proof (list_total_nonneg f l nonneg). pose proof (nonneg j).
  intros [-> | inside%IH]; lra.
Qed.

Lemma bounded_list_total {Z} (F : K -> Z -> R) l :
  (forall k, bounded (F k)) -> bounded (fun z => list_total (fun k => F k z) l).
Proof. intros. induction l; cbn; auto using bounded_const, bounded_add. Qed.

Lemma expect_list_total {Z} (D : law Z) (F : K -> Z -> R) l :
  (forall k, bounded (F k)) ->
  D (fun z => list_total (fun k => F k z) l) = list_total (fun k => D (F k)) l.
Proof.
  intros each. induction l as [| k l IH]; cbn; [apply expect_const |].
  now rewrite expect_add, IH by auto using bounded_list_total.
Qed.
End Totals.
