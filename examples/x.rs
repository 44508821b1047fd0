use n_queens::*;
fn main(){ let a:Vec<String>=std::env::args().collect();
 if let Ok(t)=std::env::var("T"){ for (i,c) in t.chars().enumerate(){unsafe{TUNE[i]=c.to_digit(10).unwrap()}} }
 if a[1]=="count" { for n in &a[5..] { let r=Counter::new().method(a[2].parse().unwrap()).kernel(a[3].parse().unwrap()).threads(a[4].parse().unwrap()).count(&Board::new(n.parse().unwrap()).unwrap()).unwrap(); let CountOutcome::Counted(c)=r.outcome else {panic!()}; print!("{n}: {} {:.3?} {:?} ",c.total,r.elapsed,STATS.iter().take(2).map(|s|s.swap(0,std::sync::atomic::Ordering::Relaxed)/1000).collect::<Vec<_>>()); } println!(); }
 else if a[1]=="blocked" || a[1]=="diagonals" { let t=std::time::Instant::now();
  for l in std::fs::read_to_string("/work/shared/csplib/answers.tsv").unwrap().lines().filter(|l| l.starts_with(&a[1]) && l.contains(&a[2])).step_by(a[3].parse().unwrap()) {
   let f:Vec<&str>=l.split('\t').collect(); let text=std::fs::read_to_string(format!("/work/shared/csplib/{}",f[0])).unwrap();
   let v:Vec<u32>=text.split(|c:char|!c.is_ascii_digit()).filter_map(|w|w.parse().ok()).collect();
   let mut b=Board::new(v[0]).unwrap();
   if f[1]=="" {for s in v[1..].chunks(2){b=b.with_blocked(s[0]-1,s[1]-1).unwrap()}} else {for s in v[2..].chunks(2).take(f[1].parse().unwrap()){b=b.with_blocked_diagonal(if s[1]==1{Diagonal::Rising(s[0] as u64)}else{Diagonal::Falling(s[0] as u64)}).unwrap()}}
   let r=Solver::new().strategy(a[4].parse().unwrap()).threads(a[5].parse().unwrap()).seed(1).solve(&b).unwrap();
   assert_eq!(r.outcome==Outcome::NoSolution,f[2]=="none");
  } println!("{:?}",t.elapsed());
 } else { for n in a[3..].iter() { let n=n.parse::<f64>().unwrap() as u32; let r=Solver::new().strategy(a[1].parse().unwrap()).threads(a[2].parse().unwrap()).seed(1).timeout(std::time::Duration::from_millis(if n<2000 {20} else {100000})).solve(&Board::new(n).unwrap()).unwrap(); print!("{n}:{}{:.1?} ",if matches!(r.outcome,Outcome::Solved(_)){""}else{"FAIL"},r.elapsed);} println!(); }
}
